// The options that several functions share.

import {
  aShare,
  aString,
  checkOptions,
  listOf,
  oneOf,
  recordOf,
  satisfying,
  wholeNumber,
  type Checks,
} from '../common/checks.js';
import { isVector } from '../input/columns.js';
import {
  csvChecks,
  layoutChecks,
  type CsvOptions,
  type LayoutOptions,
} from '../input/csv/options.js';
import type { OpenOptions } from '../input/open.js';
import { kinds, type Vector } from '../input/types.js';
import { runChecks, type RunOptions } from '../runtime/call.js';
import type { BinningRule } from '../runtime/operations.js';
import { units, type Unit } from './units.js';

/** The options of every function that takes a table. */
export interface DataOptions extends RunOptions, OpenOptions {
  /** The columns to use. By default, all but the target. */
  features?: readonly string[];
  /** Columns to leave out of those. */
  exclude?: readonly string[];
}

export const dataChecks: Checks<DataOptions> = {
  ...runChecks,
  ...layoutChecks,
  types: recordOf(oneOf(kinds)),
  csv: (value, name) => checkOptions(value as CsvOptions, csvChecks, name),
  features: listOf(aString),
  exclude: listOf(aString),
};

/** For a call that applies what was fitted before. */
export type ApplyOptions = RunOptions & LayoutOptions & Pick<DataOptions, 'csv'>;

export const applyChecks: Checks<ApplyOptions> = {
  ...runChecks,
  ...layoutChecks,
  csv: dataChecks.csv,
};

/** The options of every function that needs a target. Give `target` or `formula`. */
export interface TargetOptions extends DataOptions {
  /** A column's name, or a vector with a value a row. Rows without one are dropped. */
  target?: string | Vector;
  /** In place of `target` and `features`: `'y ~ .'`, `'y ~ a + b'` or `'y ~ . - id'`. */
  formula?: string;
  /**
   * Equal-frequency bins for a numeric target. Giving it forces binning. By default `'auto'` binning
   * has as many as the rows allow, and all else has 5.
   */
  targetBins?: number;
}

export const targetChecks: Checks<TargetOptions> = {
  ...dataChecks,
  target: satisfying(
    "a column's name or an array",
    (value) => typeof value === 'string' || isVector(value),
  ),
  formula: aString,
  targetBins: wholeNumber(2),
};

/**
 * How numbers and dates become levels.
 * - `'auto'`: by MDL, or into quartiles where MDL accepts no cut. It allows for groups of rows,
 *   and reads codes and cycles as such.
 * - `'mdl'`: by MDL alone, so that such a column scores 0.
 * - `'none'`: each distinct number is a level.
 */
export type Binning = 'auto' | 'mdl' | 'none';

/** The options of every function that scores binned features against a target. */
export interface ScoringOptions extends TargetOptions {
  /** `'auto'` by default, except in `informationGain`, where it is `'mdl'`. */
  binning?: Binning;
  /** The unit of gains and entropies: `'nat'` by default. */
  unit?: Unit;
}

export const scoringChecks: Checks<ScoringOptions> = {
  ...targetChecks,
  binning: oneOf(['auto', 'mdl', 'none']),
  unit: oneOf(units),
};

/** The options of every function that tells findings from noise. */
export interface EvidenceOptions extends ScoringOptions {
  /** The share of findings that may be false: 0.05 by default. All other columns are `weak`. */
  fdr?: number;
  /**
   * What tells which rows belong together, such as a customer's: a column's name, or a vector with a
   * value a row. By default that is inferred. `false` takes every row as independent.
   */
  groups?: string | Vector | false;
}

export const defaultFdr = 0.05;

export const evidenceChecks: Checks<EvidenceOptions> = {
  ...scoringChecks,
  fdr: aShare,
  groups: satisfying(
    "a column's name, an array or false",
    (value) => typeof value === 'string' || value === false || isVector(value),
  ),
};

/** For the textbook methods `'auto'` is only MDL, or quartiles where that accepts no cut. */
export const textbookBinning = (binning: Binning): BinningRule['method'] =>
  binning === 'auto' ? 'mdlOrQuartiles' : binning;
