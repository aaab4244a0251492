import { discretizerChecks, type DiscretizerOptions } from '../analysis/discretize-options.js';
import {
  discretizeDataset,
  outputChecks,
  type Discretized,
  type OutputOptions,
} from '../analysis/discretizing.js';
import { fitBins } from '../analysis/fit-bins.js';
import { checkOptions } from '../common/checks.js';
import type { Data, SparseMatrix } from '../input/types.js';

export interface DiscretizeOptions extends DiscretizerOptions, OutputOptions {}

/**
 * Replaces features by their bins, and gives those as a model that `applyDiscretizer` applies to
 * new rows and `toSql` to a database. With a target the model also has each bin's counts and, for
 * two classes, its weight of evidence.
 *
 * @example
 * const { data, model } = await discretize(loans, { target: 'default', method: 'optimal' });
 */
export function discretize(
  data: SparseMatrix,
  options: DiscretizeOptions,
): Promise<Discretized<SparseMatrix>>;
export function discretize(data: Data, options: DiscretizeOptions): Promise<Discretized>;
export async function discretize(
  data: Data,
  options: DiscretizeOptions,
): Promise<Discretized<unknown>> {
  const { as, ...checked } = checkOptions(options, { ...discretizerChecks, ...outputChecks });
  return fitBins(data, checked, (call, dataset, plan) =>
    discretizeDataset(call, dataset, plan, as),
  );
}
