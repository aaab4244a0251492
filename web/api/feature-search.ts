import { Analysis } from '../analysis/analysis.js';
import { checkLimits } from '../input/limits.js';
import { savedOptions } from '../analysis/saved-options.js';
import { Call } from '../runtime/call.js';
import type { SearchPlan } from '../runtime/operations.js';
import { startAdjustedR2, startCfs } from '../search/built-in.js';
import { customScoring } from '../search/custom.js';
import {
  checkSearchOptions,
  planOf,
  type BuiltInSearchOptions,
  type CustomSearchOptions,
  type SearchOptions,
} from '../search/options.js';
import { runSearch, type Found } from '../search/run.js';

/** The options of a search, with its defaults filled in, less data and functions. */
export interface SearchCall extends Partial<
  Omit<BuiltInSearchOptions, 'data' | 'target' | 'groups' | 'signal' | 'onProgress'>
> {
  attributes: string[];
  mode: SearchPlan['mode'];
  /** If it was a column's name. */
  target?: string;
  /** Unless it was a vector. */
  groups?: string | false;
}

export interface SearchResult extends Found {
  call: SearchCall;
}

function callOf(
  { data, ...options }: SearchOptions<unknown>,
  attributes: readonly string[],
  { mode, direction, sizes }: SearchPlan,
): SearchCall {
  return {
    ...(typeof options.evaluate === 'function' && { concurrency: 1 }),
    ...(options.evaluate === 'cfs' && { binning: 'auto', adjust: true }),
    ...savedOptions(options),
    attributes: [...attributes],
    mode,
    ...(mode === 'exhaustive' ? { sizes } : { direction }),
  };
}

function searchWithFunction(options: CustomSearchOptions<unknown>): Promise<SearchResult> {
  const attributes = [...new Set(options.attributes)];
  const plan = planOf(attributes.length, options);
  const used = callOf(options, attributes, plan);
  return Call.run(options, async (call) => {
    const total = await call.ask('startSearch', plan);
    const { best, all, warnings } = await runSearch(
      call,
      attributes,
      total,
      customScoring(call, options),
    );
    return { best, all, call: used, warnings };
  });
}

function searchInEngine(options: BuiltInSearchOptions): Promise<SearchResult> {
  const features = options.attributes ?? options.features;
  return Analysis.run(options.data, { ...options, features }, async (analysis) => {
    const { call, attributes } = analysis;
    const plan = planOf(attributes.length, options);
    const total = await call.ask('startSearch', plan);
    const isCfs = options.evaluate === 'cfs';
    // A backward search starts from every pair, as an association matrix does.
    if (isCfs && plan.mode !== 'exhaustive' && plan.direction === 'backward')
      await checkLimits(call, { matrixColumns: attributes.length });
    const aboutData = await (isCfs ? startCfs : startAdjustedR2)(analysis, options);
    const { best, all, warnings } = await runSearch(call, attributes, total, {
      whyNoScore:
        'Each has too many regressors for the rows. Search forward, or narrow `attributes`.',
    });
    return {
      best,
      all,
      call: callOf(options, attributes, plan),
      warnings: [...aboutData, ...warnings],
    };
  });
}

/**
 * Finds the subset of attributes with the highest score, by a built-in evaluator or your own.
 *
 * @example
 * await featureSearch({ data: rows, target: 'price', evaluate: 'adjustedR2', mode: 'exhaustive' });
 * await featureSearch({ attributes, data: rows, evaluate: crossValidatedAccuracy });
 */
export async function featureSearch<Given = undefined>(
  options: SearchOptions<Given>,
): Promise<SearchResult> {
  const checked = checkSearchOptions(options as SearchOptions<unknown>);
  return typeof checked.evaluate === 'function'
    ? searchWithFunction(checked)
    : searchInEngine(checked);
}
