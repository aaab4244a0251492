// What a ranking holds.

import type { Kind } from '../input/types.js';
import type { Summary } from './analysis.js';
import type { Direction } from './effects.js';
import type { Reading } from './readings.js';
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
 * - `weak`: it could be noise, for its `qValue` is above `fdr`.
 * - `identifier`: it names rows, like an ID or a row number.
 * - `leak`: it all but gives the target away.
 * - `duplicate`: it groups the rows exactly as the column `duplicateOf` does, or recodes it.
 * - `missingness`: most of its gain comes from whether it is missing.
 * - `groups`: it names the groups that the rows come in.
 */
export type Flag =
  'constant' | 'no-cut' | 'weak' | 'identifier' | 'leak' | 'duplicate' | 'missingness' | 'groups';

/** All that is known about one binned column. */
export interface FeatureFacts extends Scores {
  /** `pValue`, corrected for all the features of the call. */
  qValue: number;
  kind: Kind;
  readAs?: Reading;
  /** For a numeric or date column that is binned, and so has no `readAs`. Dates are milliseconds since 1970. */
  cuts?: number[];
  /** For bins, against two classes or numbers. */
  direction?: Direction;
  /** The number of bins or labels, with missing values as one more. */
  levels: number;
  /** The number of missing values in the rows used. */
  missing: number;
  flags: Flag[];
  duplicateOf?: string;
}

export interface RankedFeature extends RankedAttribute, FeatureFacts {}
