// What `discretize` and `applyDiscretizer` share.

import { oneOf, type Checks } from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';
import { sliceCells } from '../input/cells.js';
import { everyColumn, type Dataset, type Wanted } from '../input/dataset.js';
import { byName } from '../input/names.js';
import type { Cell, NumberArray, SparseMatrix, Vector } from '../input/types.js';
import type { Call } from '../runtime/call.js';
import { runPlan, type Plan } from './binning-plan.js';
import { binOutputs, outputsOf, type BinOutput, type ColumnModel } from './discretizer-model.js';
import type { FittedDiscretizer } from './fit-bins.js';

export type DiscretizedColumns = Record<
  string,
  readonly Cell[] | NumberArray | BigInt64Array | BigUint64Array
>;

export interface Discretized<Data = DiscretizedColumns> extends FittedDiscretizer {
  /**
   * Every column: those in the model as their bins, and the rest as they were. Sparse data gives a
   * sparse matrix of bin numbers, counted from the bin of zero.
   */
  data: Data;
  /** The order of the columns, which an object cannot keep for a name such as `2020`. */
  names: string[];
}

export interface OutputOptions {
  /**
   * What a row's bin is given as: its `'label'`, the default, with `null` for missing; its `'index'`
   * from 0; or its weight of evidence, `'woe'`.
   */
  as?: BinOutput;
}

export const outputChecks: Checks<OutputOptions> = { as: oneOf(binOutputs) };

export async function discretizeDataset(
  call: Call,
  dataset: Dataset,
  plan: Plan,
  as: BinOutput = 'label',
): Promise<{ data: DiscretizedColumns | SparseMatrix; names: string[]; columns: ColumnModel[] }> {
  if (dataset.sparse && as !== 'label')
    refuseOptions(
      '`as` is not for sparse data, which comes back as bin numbers counted from the bin of zero.',
    );
  const { binned, matrix } = await runPlan(call, dataset, { ...plan, keepsSparse: true });
  const names = [...dataset.names];
  const columns = binned.map(({ model }) => model);
  if (dataset.sparse && matrix) {
    const arrays = {
      indptr: new Int32Array(matrix.indptr.buffer),
      indices: new Int32Array(matrix.indices.buffer),
      data: new Float64Array(matrix.data.buffer),
    };
    return {
      data: { format: dataset.sparse, shape: [dataset.rows, names.length], ...arrays, names },
      names,
      columns,
    };
  }

  const values = new Array<Vector | undefined>(names.length);
  for (const { index, model, codes = [] } of binned) {
    const outputs = outputsOf(model, as);
    values[index] = await call.build(
      codes.length,
      sliceCells,
      (row) => outputs[codes[row] as number],
    );
  }
  const others = (await everyColumn(call, dataset)).filter(({ index }) => !values[index]);
  (await dataset.values(others)).forEach(
    (vector, i) => (values[(others[i] as Wanted).index] = vector),
  );
  return { data: byName(names, values) as DiscretizedColumns, names, columns };
}
