import { computed } from '@preact/signals';
import {
  rankFeatures,
  rankStability,
  type Binning,
  type RankedFeature,
  type Ranking,
  type RunOptions,
  type Score,
  type Summary,
  type Unit,
} from 'infogain';
import { summaryOf } from './guess-target.js';
import { Job } from './job.js';
import { binning, excluded, positive, score, scoreOption, unit } from './settings.js';
import { showsStability } from './view.js';

/** A ranking, with the settings that it was made with. */
export interface Ranked extends Ranking<RankedFeature> {
  score: Score;
  unit: Unit;
  binning: Binning;
  /** How many columns were tested, the excluded ones too. */
  tried: number;
}

export const isFinding = ({ flags }: RankedFeature): boolean =>
  !flags.includes('weak') && !flags.includes('identifier');

/** Of "no" and "yes", a reader expects the rate of "yes", even where that is not the rarer. */
function yesOf(summary: Summary | undefined): string | undefined {
  const classes = summary?.target.classes ?? [];
  return /^(no,yes|n,y|false,true|0,1)$/i.test(classes.join()) ? classes[1] : undefined;
}

/**
 * Of every column, excluded or not. What passes for a finding depends on how many columns were
 * tried, so leaving out the weak ones would make findings of the luckiest noise.
 */
export const wholeRanking = new Job<Ranked>(({ table, roles }) => {
  const settings = { unit: unit.value, binning: binning.value };
  const by = score.value;
  const options = { ...roles, ...settings, ...scoreOption(by), positive: positive.value };
  return async (run) => {
    const chosen = options.positive ?? yesOf(await summaryOf(table, roles.target, run));
    const result = await rankFeatures(table, { ...options, positive: chosen, ...run });
    return { score: by, ...settings, tried: result.features.length, ...result };
  };
});

/** The ranking less some columns. The first copy that is left of one of them takes its place. */
export function without<Whole extends Ranking<RankedFeature>>(
  whole: Whole,
  names: ReadonlySet<string>,
): Whole {
  if (names.size === 0) return whole;
  const heirs = new Map<string, string>();
  const features = whole.features
    .filter(({ attribute }) => !names.has(attribute))
    .map((feature, place): RankedFeature => {
      const entry = { ...feature, rank: place + 1 };
      const { attribute, duplicateOf: original, flags } = feature;
      if (original === undefined || !names.has(original)) return entry;
      entry.duplicateOf = heirs.get(original);
      if (heirs.has(original)) return entry;
      heirs.set(original, attribute);
      return { ...entry, flags: flags.filter((flag) => flag !== 'duplicate') };
    });
  return { ...whole, features };
}

/** The ranking on the page. While a new one is under way, it is the one before. */
export const ranked = computed(
  () => wholeRanking.shown && without(wholeRanking.shown, excluded.value),
);

/** The ranking for the settings of this moment, once it is there. */
export async function rankedNow(run: RunOptions): Promise<Ranked> {
  const names = excluded.value;
  return without((await wholeRanking.now(run)) as Ranked, names);
}

/**
 * The option that hands the ranking's groups to a call on fewer columns, which could not infer them.
 * Naming their column takes it from the features, so a call that has it among those is left to infer.
 */
export function inferredGroups(
  whole: Ranked | undefined,
  isFeature: (name: string) => boolean,
): { groups?: string } {
  const name = whole?.groups?.name;
  return name === undefined || isFeature(name) ? {} : { groups: name };
}

interface Remaining {
  exclude: string[];
  groups?: string;
}

/** The options that leave some columns out of a call. */
export const remaining = (whole: Ranked | undefined, leftOut: ReadonlySet<string>): Remaining => ({
  exclude: [...leftOut],
  ...inferredGroups(whole, (name) => !leftOut.has(name)),
});

export const stableTop = 10;

export const stability = new Job(({ table, roles }) => {
  if (!showsStability.value) return undefined;
  const options = { ...scoreOption(score.value), binning: binning.value, k: stableTop };
  const leftOut = excluded.value;
  return async (run) => {
    const left = remaining(await wholeRanking.now(run), leftOut);
    const { features } = await rankStability(table, { ...roles, ...left, ...options, ...run });
    return new Map(features.map((entry) => [entry.attribute, entry]));
  };
});
