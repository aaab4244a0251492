import type { RankedAttribute } from '../analysis/ranking.js';
import { aShare, checkOptions, satisfying, wholeNumber, type Checks } from '../common/checks.js';
import { InfogainError, refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';

export interface CutRules {
  /** The best `k`, or all if there are fewer. */
  k?: number;
  /** The best share, from 0 to 1: rounded down, and at least one. */
  fraction?: number;
  /** Those whose importance is above this. */
  threshold?: number;
  /** Those before the largest drop in importance. */
  biggestGap?: true;
  /** Those whose `qValue` is at most this, of which about that share may be false. */
  fdr?: number;
}

/** Exactly one of the rules. */
export type CutRule = {
  [Name in keyof CutRules]-?: Record<Name, NonNullable<CutRules[Name]>> & {
    [Other in Exclude<keyof CutRules, Name>]?: undefined;
  };
}[keyof CutRules];

export const cutChecks: Checks<CutRules> = {
  k: wholeNumber(1),
  fraction: aShare,
  fdr: aShare,
  threshold: satisfying('a number', (value) => typeof value === 'number' && !Number.isNaN(value)),
  biggestGap: satisfying('true', (value) => value === true),
};

/** Wider than the engine's tolerance for a tie, in any unit. */
const tolerance = 1e-11;

function isEntry(value: unknown): value is RankedAttribute {
  const entry = value as Partial<RankedAttribute> | null | undefined;
  return (
    typeof entry?.attribute === 'string' &&
    typeof entry.importance === 'number' &&
    typeof entry.rank === 'number'
  );
}

/** The drop in importance after each entry but the last. */
function dropsOf(ranked: readonly RankedAttribute[], rule: string): number[] {
  return ranked.slice(1).map((entry, place) => {
    const drop = (ranked[place] as RankedAttribute).importance - entry.importance;
    if (drop >= -tolerance) return drop;
    const message = `\`${rule}\` needs importance that falls with rank, but it rises at ${quote(entry.attribute)}. Use \`k\` or \`fraction\`.`;
    refuseOptions(message);
  });
}

function findings(
  ranked: readonly (RankedAttribute & { qValue?: number })[],
  fdr: number,
): RankedAttribute[] {
  return ranked.filter(({ qValue }) => {
    if (qValue === undefined)
      refuseOptions('`fdr` needs entries that have a `qValue`, as those of `rankFeatures` do.');
    return qValue <= fdr;
  });
}

function countKept(
  ranked: readonly RankedAttribute[],
  { k, fraction, threshold }: CutRules,
): number {
  if (k !== undefined) return k;
  // 0.29 * 100 is 28.999999999999996.
  if (fraction !== undefined)
    return Math.max(1, Math.floor(fraction * ranked.length * (1 + 4 * Number.EPSILON)));
  const drops = dropsOf(ranked, threshold === undefined ? 'biggestGap' : 'threshold');
  if (threshold !== undefined)
    return ranked.filter(({ importance }) => importance > threshold).length;
  const biggest = drops.reduce((most, drop) => Math.max(most, drop), 0);
  return biggest <= tolerance
    ? ranked.length
    : 1 + drops.findIndex((drop) => drop >= biggest - tolerance);
}

/**
 * The names of the best columns of a ranking, best first.
 *
 * @example
 * cutAttrs(await rankFeatures(rows, { target: 'Species' }), { k: 2 });
 */
export function cutAttrs(
  ranking: { features: readonly RankedAttribute[] } | readonly RankedAttribute[],
  rule: CutRule,
): string[] {
  const rules: CutRules = checkOptions<CutRules>(rule, cutChecks);
  if (Object.values(rules).filter((value) => value !== undefined).length !== 1) {
    refuseOptions('Give exactly one of `k`, `fraction`, `threshold`, `biggestGap` and `fdr`.');
  }
  const entries: unknown = Array.isArray(ranking)
    ? ranking
    : (ranking as { features?: unknown } | undefined)?.features;
  if (!Array.isArray(entries) || !entries.every(isEntry)) {
    const message = `\`cutAttrs\` takes the awaited result of a ranking, or its \`features\`, not ${quote(ranking)}.`;
    throw new InfogainError('invalid-data', message);
  }
  const ranked = [...entries].sort((a, b) => a.rank - b.rank);
  const kept =
    rules.fdr === undefined
      ? ranked.slice(0, countKept(ranked, rules))
      : findings(ranked, rules.fdr);
  return kept.map(({ attribute }) => attribute);
}
