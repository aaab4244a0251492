import { computed } from '@preact/signals';
import {
  rankFeatures,
  rankStability,
  type RankedFeature,
  type Ranking,
  type RunOptions,
  type Score,
  type Unit,
} from 'infogain';
import { Job } from './job.js';
import { binning, excluded, remaining, score, unit } from './settings.js';
import { showsStability } from './view.js';

/** A ranking, with the settings that it was made with. */
export interface Ranked extends Ranking<RankedFeature> {
  score: Score;
  unit: Unit;
}

/**
 * Of every column, excluded or not. What passes for a finding depends on how many columns were
 * tried, so leaving out the weak ones would make findings of the luckiest noise.
 */
export const wholeRanking = new Job<Ranked>(({ table, roles }) => {
  const settings = { score: score.value, unit: unit.value };
  const options = { ...roles, ...settings, binning: binning.value };
  return async (run) => ({ ...settings, ...(await rankFeatures(table, { ...options, ...run })) });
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

export const stableTop = 10;

export const stability = new Job(({ table, roles }) => {
  if (!showsStability.value) return undefined;
  const scoring = { score: score.value, binning: binning.value };
  const options = { ...roles, ...remaining.value, ...scoring, k: stableTop };
  return async (run) => {
    const { features } = await rankStability(table, { ...options, ...run });
    return new Map(features.map((entry) => [entry.attribute, entry]));
  };
});
