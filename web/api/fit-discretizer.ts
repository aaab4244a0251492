import { runPlan } from '../analysis/binning-plan.js';
import { discretizerChecks, type DiscretizerOptions } from '../analysis/discretize-options.js';
import { fitBins, type FittedDiscretizer } from '../analysis/fit-bins.js';
import { checkOptions } from '../common/checks.js';
import type { Data } from '../input/types.js';

/**
 * The `model` of `discretize`, without the time and memory that its binned rows take.
 *
 * @example
 * const { model } = await fitDiscretizer(loans, { target: 'default', method: 'optimal' });
 */
export async function fitDiscretizer(
  data: Data,
  options: DiscretizerOptions,
): Promise<FittedDiscretizer> {
  return fitBins(data, checkOptions(options, discretizerChecks), async (call, dataset, plan) => {
    const { binned } = await runPlan(call, dataset, plan);
    return { columns: binned.map(({ model }) => model) };
  });
}
