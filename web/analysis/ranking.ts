// What a ranking holds.

import type { Kind } from '../input/types.js';
import type { Summary } from './analysis.js';
import type { Scores } from './scores.js';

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
