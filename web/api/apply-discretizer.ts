import { plannedBy } from '../analysis/binning-plan.js';
import {
  checkModel,
  type ColumnModel,
  type DiscretizerModel,
} from '../analysis/discretizer-model.js';
import {
  discretizeDataset,
  outputChecks,
  type Discretized,
  type OutputOptions,
} from '../analysis/discretizing.js';
import { applyChecks, type ApplyOptions } from '../analysis/options.js';
import { checkOptions } from '../common/checks.js';
import { usualFormat } from '../input/format.js';
import { openForModel } from '../input/saved-columns.js';
import type { Data, SparseMatrix } from '../input/types.js';
import { orderedWarnings } from '../input/warnings.js';
import { Call } from '../runtime/call.js';

export type ApplyDiscretizerOptions = ApplyOptions & OutputOptions;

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
  const checked = checkOptions(options, { ...applyChecks, ...outputChecks });
  const copy = checkModel(model);
  const given = copy.columns;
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
    const planned = columns.map((column, i) => plannedBy(given[i] as ColumnModel, column));
    const { data: binned, names } = await discretizeDataset(
      call,
      dataset,
      { rule: { method: 'saved' }, columns: planned },
      checked.as,
    );
    return {
      data: binned,
      names,
      model: copy,
      warnings: orderedWarnings(call.warnings, dataset.names),
    };
  });
}
