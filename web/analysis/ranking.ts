// What a ranking holds.

import type { Kind } from '../input/types.js';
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
