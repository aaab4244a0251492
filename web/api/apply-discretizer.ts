import { checkModel, type DiscretizerModel } from '../analysis/discretizer-model.js';
import { discretizeDataset, type Discretized } from '../analysis/discretizing.js';
import { applyChecks, type ApplyOptions } from '../analysis/options.js';
import { checkOptions } from '../common/checks.js';
import { usualFormat } from '../input/format.js';
import { openForModel } from '../input/saved-columns.js';
import type { Data, SparseMatrix } from '../input/types.js';
import { orderedWarnings } from '../input/warnings.js';
import { Call } from '../runtime/call.js';

export type ApplyDiscretizerOptions = ApplyOptions;

/**
 * Bins new rows by the `model` of an earlier `discretize`. Values outside the range that it was
 * made from go to the outer bins. Its columns are read as the training rows were.
 */
export function applyDiscretizer(
  data: SparseMatrix,
  model: DiscretizerModel,
  options?: ApplyDiscretizerOptions,
): Promise<Discretized<SparseMatrix>>;
export function applyDiscretizer(
  data: Data,
  model: DiscretizerModel,
  options?: ApplyDiscretizerOptions,
): Promise<Discretized>;
export async function applyDiscretizer(
  data: Data,
  model: DiscretizerModel,
  options?: ApplyDiscretizerOptions,
): Promise<Discretized<unknown>> {
  const checked = checkOptions(options, applyChecks);
  const given = checkModel(model).columns;
  return Call.run(checked, async (call) => {
    const saved = new Map(
      given.map(({ name, kind = 'numeric' as const, format = usualFormat }) => [
        name,
        { kind, format },
      ]),
    );
    const { dataset, columns } = await openForModel(
      call,
      data,
      checked,
      saved,
      'the discretizer model',
    );
    const result = await discretizeDataset(call, dataset, {
      method: 'custom',
      bins: 0,
      columns,
      given,
    });
    return { ...result, warnings: orderedWarnings(call.warnings, dataset.names) };
  });
}
