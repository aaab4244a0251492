import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { kindOf, type Kind } from '../input/types.js';
import type { Summary } from './analysis.js';
import { natsPer, type Unit } from './units.js';

/** What every entry of a ranking has. */
export interface RankedAttribute {
  /** The column's name. */
  attribute: string;
  /** What it was ranked by. */
  importance: number;
  /** From 1. */
  rank: number;
}

/** The result of every function that ranks or selects. */
export interface Ranking<Entry extends RankedAttribute = RankedAttribute> extends Summary {
  features: Entry[];
}

/** How much a binned feature X says about the target Y. */
export interface Scores {
  /** H(X) + H(Y) - H(X,Y): how much knowing X lowers the entropy of Y. */
  infoGain: number;
  /** infoGain / H(X) */
  gainRatio: number;
  /** 2 infoGain / (H(X) + H(Y)) */
  symUncert: number;
  /** The infoGain that these bins would have on average if Y were shuffled. */
  chanceGain: number;
  /** infoGain less chanceGain, and at least 0. It is 0 for an identifier. */
  adjustedGain: number;
  /** adjustedGain on a scale from 0 to 1. */
  adjustedUncert: number;
  /** The infoGain of whether X is missing. */
  missingGain: number;
  /** Cramér's V, from 0 to 1. */
  cramersV: number;
}

/** A score to rank by. */
export type Score = Exclude<keyof Scores, 'chanceGain'>;

export const scores: readonly Score[] = [
  'infoGain',
  'gainRatio',
  'symUncert',
  'adjustedGain',
  'adjustedUncert',
  'missingGain',
  'cramersV',
];

/** What to divide a score by. Ratios have no unit. */
export const divisorOf = (score: keyof Scores, unit: Unit | undefined): number =>
  score.endsWith('Gain') ? natsPer(unit) : 1;

/**
 * A reason to look twice at a column.
 * - `constant`: it has one value, or none.
 * - `no-cut`: it is numeric, and MDL accepts no cut in it.
 * - `weak`: its gain is within about four standard deviations of chance.
 * - `identifier`: it names rows, like an ID or a row number.
 * - `leak`: it all but gives the target away.
 * - `duplicate`: it groups the rows exactly as the column `duplicateOf` does.
 * - `missingness`: most of its gain comes from whether it is missing.
 */
export type Flag =
  'constant' | 'no-cut' | 'weak' | 'identifier' | 'leak' | 'duplicate' | 'missingness';

/** In the order of their bits in cpp/rank/flags.hpp. */
const flags: readonly Flag[] = [
  'constant',
  'no-cut',
  'weak',
  'identifier',
  'leak',
  'duplicate',
  'missingness',
];

const flagLists: Flag[][] = [];

const flagsOf = (bits: number): Flag[] =>
  (flagLists[bits] ??= flags.filter((_, bit) => (bits >> bit) & 1)).slice();

/** All that is known about one binned column. */
export interface FeatureFacts extends Scores {
  kind: Kind;
  /** For a numeric or date column, unless `binning` is `'none'`. Dates are milliseconds since 1970. */
  cuts?: number[];
  /** The number of bins or labels, with missing values as one more. */
  levels: number;
  /** The number of missing values in the rows used. */
  missing: number;
  flags: Flag[];
  duplicateOf?: string;
}

export interface RankedFeature extends RankedAttribute, FeatureFacts {}

/** See `describeFeatures` in cpp/bindings/features.cpp. */
export interface EngineFeatures {
  /** For each feature, `namedScores` of cpp/info/scores.hpp. */
  scores: Float64Array;
  /** For each feature: kind, levels, missing, flags, duplicateOf, and where its cuts end. */
  facts: Int32Array;
  cuts: Float64Array;
}

const scoresAFeature = 10;
const factsAFeature = 6;

/** Gives the function that makes a feature's entry, by its place among `attributes`. */
export function entryMaker(
  engine: EngineFeatures,
  attributes: readonly string[],
  options: { unit?: Unit | undefined; binning?: string | undefined },
): (index: number, importance: number, rank: number) => RankedFeature {
  const nats = natsPer(options.unit);
  const score = (index: number, place: number): number =>
    engine.scores[index * scoresAFeature + place] as number;
  const fact = (index: number, place: number): number =>
    engine.facts[index * factsAFeature + place] as number;
  return (index, importance, rank) => {
    const entry: RankedFeature = {
      attribute: attributes[index] as string,
      importance,
      rank,
      kind: kindOf(fact(index, 0)),
      infoGain: score(index, 0) / nats,
      gainRatio: score(index, 1),
      symUncert: score(index, 2),
      chanceGain: score(index, 3) / nats,
      adjustedGain: score(index, 4) / nats,
      adjustedUncert: score(index, 5),
      missingGain: score(index, 6) / nats,
      cramersV: score(index, 7),
      levels: fact(index, 1),
      missing: fact(index, 2),
      flags: flagsOf(fact(index, 3)),
    };
    if (entry.kind !== 'categorical' && options.binning !== 'none') {
      const first = index === 0 ? 0 : fact(index - 1, 5);
      const cuts = (entry.cuts = new Array<number>(fact(index, 5) - first));
      for (let i = 0; i < cuts.length; i++) cuts[i] = engine.cuts[first + i] as number;
    }
    if (fact(index, 4) >= 0) entry.duplicateOf = attributes[fact(index, 4)];
    return entry;
  };
}

export function identifierWarning(column: string): Warning {
  const message = `Column ${quote(column)} looks like an identifier, so its adjusted gain is 0. If it is a real feature, name its kind in \`types\`.`;
  return { code: 'identifier', message, column };
}

/** A warning for each feature that is flagged as an identifier. */
export function identifierWarnings(
  engine: EngineFeatures,
  attributes: readonly string[],
): Warning[] {
  const bit = 1 << flags.indexOf('identifier');
  return attributes
    .filter((_, index) => (engine.facts[index * factsAFeature + 3] as number) & bit)
    .map(identifierWarning);
}
