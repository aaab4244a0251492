// What `discretize` and `applyDiscretizer` share.

import type { Warning } from '../common/errors.js';
import { everyColumn, indicesOf, type Dataset, type Wanted } from '../input/dataset.js';
import { unpackFormats, type ColumnFormat } from '../input/format.js';
import { decodeLabels } from '../input/held-dataset.js';
import { byName } from '../input/names.js';
import {
  kindOf,
  type Cell,
  type NumberArray,
  type SparseMatrix,
  type Vector,
} from '../input/types.js';
import type { Call, Later } from '../runtime/call.js';
import type { ColumnsRef, CutRule, DiscretizedBatch } from '../runtime/operations.js';
import type { ColumnModel, DiscretizerModel } from './discretizer-model.js';
import { intervalLabels } from './intervals.js';
import { modelVersion } from './versions.js';

export type DiscretizedColumns = Record<
  string,
  readonly Cell[] | NumberArray | BigInt64Array | BigUint64Array
>;

export interface Discretized<Data = DiscretizedColumns> {
  /**
   * Every column: those in the model as interval labels, with `null` for missing, and the rest as
   * they were. Sparse data gives a sparse matrix of bin numbers, counted from the bin of zero.
   */
  data: Data;
  /** The order of the columns, which an object cannot keep for a name such as `2020`. */
  names: string[];
  model: DiscretizerModel;
  warnings: Warning[];
}

export type Method = CutRule['method'];

export interface Plan {
  method: Method;
  bins: number;
  columns: readonly Wanted[];
  /** For `'custom'`, each column's cuts, and its labels and format if it is from a model. */
  given?: readonly { cuts: readonly number[]; labels?: string[]; format?: ColumnFormat }[];
}

async function runPlan(
  call: Call,
  dataset: Dataset,
  { method, bins, columns, given }: Plan,
): Promise<DiscretizedBatch[]> {
  const sparse = dataset.sparse && {
    matrix: {
      columns: await dataset.load(await everyColumn(call, dataset)),
      byRow: dataset.sparse === 'csr',
    },
    places: indicesOf(columns),
  };
  const batches: Later<DiscretizedBatch>[] = [];
  const send = (batch: ColumnsRef, at: number): void => {
    const cuts = given?.slice(at, at + batch.count).map((column) => column.cuts);
    batches.push(
      call.send('discretizeColumns', { columns: batch, rule: { method, bins, cuts }, ...sparse }),
    );
  };
  await dataset.stream(columns, send, 'discretizing');
  await call.flush();
  return batches.map(({ value }) => value);
}

export async function discretizeDataset(
  call: Call,
  dataset: Dataset,
  plan: Plan,
): Promise<Omit<Discretized<DiscretizedColumns | SparseMatrix>, 'warnings'>> {
  const batches = await runPlan(call, dataset, plan);
  const names = [...dataset.names];
  const model: DiscretizerModel = { version: modelVersion, columns: [] };
  const values = new Array<Vector | undefined>(names.length);

  let place = 0;
  for (const { kinds, binCounts, intervals, codes, formats } of batches) {
    const formatOf = unpackFormats(formats);
    let end = 0;
    let cutColumns = 0;
    for (const [i, count] of binCounts.entries()) {
      const given = plan.given?.[place];
      const { index } = plan.columns[place++] as Wanted;
      if (count === 0) continue;
      const [start, kind] = [(end += count) - count, kindOf(kinds[i])];
      const cuts = intervals.cuts.subarray(start, end - 1);
      const labels =
        given?.labels ??
        intervalLabels(
          {
            cuts,
            least: intervals.least.subarray(start, end),
            greatest: intervals.greatest.subarray(start, end),
          },
          kind,
        );
      const format = given?.labels ? given.format : formatOf[i];
      const column: ColumnModel = {
        name: names[index] as string,
        cuts: Array.from(cuts),
        labels,
        ...(kind === 'date' && { kind }),
        ...(format && { format }),
      };
      model.columns.push(column);
      const binned = codes[cutColumns++];
      if (binned) values[index] = await decodeLabels(call, binned, labels);
      else if (call.shouldYield) await call.yield();
    }
  }

  const matrix = batches[0]?.matrix;
  if (dataset.sparse && matrix) {
    const { indptr, indices, data } = matrix;
    const arrays = {
      indptr: new Int32Array(indptr.buffer),
      indices: new Int32Array(indices.buffer),
      data: new Float64Array(data.buffer),
    };
    return {
      data: { format: dataset.sparse, shape: [dataset.rows, names.length], ...arrays, names },
      names,
      model,
    };
  }
  const others = (await everyColumn(call, dataset)).filter(({ index }) => !values[index]);
  (await dataset.values(others)).forEach(
    (vector, i) => (values[(others[i] as Wanted).index] = vector),
  );
  return { data: byName(names, values) as DiscretizedColumns, names, model };
}
