import { evidenceChecks, type EvidenceOptions } from '../analysis/options.js';
import {
  aBoolean,
  aString,
  checkOptions,
  listOf,
  oneOf,
  satisfying,
  wholeNumber,
  type Checks,
} from '../common/checks.js';
import { InfogainError, refuseOptions } from '../common/errors.js';
import { counted } from '../common/wording.js';
import type { Data } from '../input/types.js';
import { runChecks, type RunOptions } from '../runtime/call.js';
import type { SearchPlan } from '../runtime/operations.js';

/** Scores a subset: the higher, the better. `NaN` means that it has no score. */
export type Evaluator<Given = undefined> = (
  attributes: string[],
  data: Given,
) => number | PromiseLike<number>;

/** Which subsets are tried. */
export interface PlanOptions {
  /**
   * - `'greedy'` (the default) takes the best step until none improves the score.
   * - `'best-first'` also goes back to runners-up, and stops after 5 expansions without a gain.
   * - `'exhaustive'` tries every subset of the `sizes`.
   */
  mode?: 'greedy' | 'exhaustive' | 'best-first';
  /** Whether a step adds an attribute to none (the default), or takes one from all. */
  direction?: 'forward' | 'backward';
  /** For `'exhaustive'`: the sizes of subset to try. By default, all. */
  sizes?: readonly number[];
  /** The most calls of your `evaluate` in flight at once: 1 by default. */
  concurrency?: number;
}

/** A search with your own evaluator. */
export interface CustomSearchOptions<Given = undefined> extends PlanOptions, RunOptions {
  /** The names to choose among. They need not be columns. */
  attributes: readonly string[];
  /** It gets a subset, in the order of `attributes`, and `data`. */
  evaluate: Evaluator<Given>;
  /** Anything. It is handed to `evaluate` untouched. */
  data?: Given;
}

/** A search with an evaluator that runs on the engine's threads. */
export interface BuiltInSearchOptions extends PlanOptions, Omit<EvidenceOptions, 'unit' | 'fdr'> {
  /** The columns to choose among: another name for `features`. By default, all but the target. */
  attributes?: readonly string[];
  /**
   * - `'adjustedR2'`: least squares on the unbinned target, with labels as dummies.
   * - `'cfs'`: Hall's merit of the binned columns.
   */
  evaluate: 'adjustedR2' | 'cfs';
  /** The table, in any form. */
  data: Data;
  /** For `'cfs'`: whether to correct for chance, as in `selectFeatures`. `true` by default. */
  adjust?: boolean;
}

export type SearchOptions<Given = undefined> = CustomSearchOptions<Given> | BuiltInSearchOptions;

const { unit, fdr, ...tableChecks } = evidenceChecks;

const customChecks: Checks<CustomSearchOptions<unknown>> = {
  ...runChecks,
  attributes: listOf(aString),
  evaluate: (value, name) => {
    if (typeof value !== 'function') oneOf(['adjustedR2', 'cfs'])(value, name);
  },
  data: () => undefined,
  mode: oneOf(['greedy', 'exhaustive', 'best-first']),
  direction: oneOf(['forward', 'backward']),
  sizes: (value, name) => {
    listOf(wholeNumber(1))(value, name);
    satisfying('one size or more', (sizes) => (sizes as number[]).length > 0)(value, name);
  },
  concurrency: wholeNumber(1),
};

const checks: Checks<BuiltInSearchOptions> = { ...tableChecks, ...customChecks, adjust: aBoolean };

/** Also refuses `sizes` without its mode, and the options of another evaluator's data. */
export function checkSearchOptions(given: SearchOptions<unknown>): SearchOptions<unknown> {
  const options = checkOptions(given as Partial<BuiltInSearchOptions>, checks);
  const { evaluate, attributes, features, formula, mode, sizes } = options;
  if (evaluate === undefined)
    refuseOptions("There is no `evaluate`. Give a function, 'adjustedR2' or 'cfs'.");
  if (sizes && mode !== 'exhaustive') refuseOptions("`sizes` is for `mode: 'exhaustive'`.");

  const names = Object.entries(options).flatMap(([name, value]) =>
    value === undefined ? [] : name,
  );
  if (typeof evaluate === 'function') {
    const stray = names.find((name) => !Object.hasOwn(customChecks, name));
    if (stray)
      refuseOptions(`\`${stray}\` is for 'adjustedR2' and 'cfs', not for your own \`evaluate\`.`);
    if (!attributes) refuseOptions('There are no `attributes`. List the names to choose among.');
  } else {
    const stray = names.find((name) =>
      ['adjust', 'binning', 'groups', 'targetBins'].includes(name),
    );
    if (stray && evaluate !== 'cfs')
      refuseOptions(`\`${stray}\` is for 'cfs'. '${evaluate}' bins nothing.`);
    if (options.data === undefined)
      refuseOptions(`There is no \`data\`, which '${evaluate}' needs.`);
    if (attributes && (features ?? formula) !== undefined)
      refuseOptions('Give one of `attributes`, `features` and `formula`.');
  }
  if (attributes?.length === 0) throw new InfogainError('no-features', '`attributes` is empty.');
  return options as SearchOptions<unknown>;
}

export function planOf(attributes: number, options: PlanOptions): SearchPlan {
  const { mode = 'greedy', direction = 'forward' } = options;
  const sizes = options.sizes
    ? [...new Set(options.sizes)].sort((a, b) => a - b)
    : Array.from({ length: mode === 'exhaustive' ? attributes : 0 }, (_, i) => i + 1);
  const largest = sizes.at(-1) ?? 0;
  if (largest > attributes)
    refuseOptions(
      `\`sizes\` holds ${largest}, but the search has ${counted(attributes, 'attribute')}.`,
    );
  return { attributes, mode, direction, sizes };
}
