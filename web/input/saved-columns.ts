// Data that a model is applied to, and data that it is fitted on.

import type { Call, Later } from '../runtime/call.js';
import type { ColumnFormats } from '../runtime/operations.js';
import type { Dataset, Wanted } from './dataset.js';
import { unpackFormats, type SavedColumn } from './format.js';
import { NameIndex } from './names.js';
import { openDataset, type OpenOptions } from './open.js';
import { isArrayLike } from './rows.js';
import { kindOf } from './types.js';

/** The kind and format that each column is read with. */
export async function describeColumns(
  call: Call,
  dataset: Dataset,
  wanted: readonly Wanted[],
): Promise<SavedColumn[]> {
  const batches: Later<ColumnFormats>[] = [];
  await dataset.stream(wanted, (columns) => batches.push(call.send('describeFormats', columns)));
  await call.flush();
  return batches.flatMap(({ value }) =>
    unpackFormats(value).map((format = {}, i) => ({ kind: kindOf(value.kinds[i]), format })),
  );
}

/**
 * Opens data so that a model's columns are read as its training rows were, and gives those columns
 * in the model's order. `role` names the model in an error.
 */
export async function openForModel(
  call: Call,
  data: unknown,
  options: OpenOptions & { features?: readonly string[] },
  saved: ReadonlyMap<string, SavedColumn>,
  role: string,
): Promise<{ dataset: Dataset; columns: Wanted[] }> {
  const dataset = await openDataset(call, data, { ...options, saved });
  const index = new NameIndex(dataset.names);
  const isRows =
    Array.isArray(data) && !isArrayLike(data[0]) && !(options.transpose ?? options.csv?.transpose);
  // Rows leave out the keys of missing values, so a few of them may have none of a column's.
  const absent = isRows
    ? [...saved].filter(([name, { format }]) => format.gaps && index.placeOf(name) < 0)
    : [];
  if (absent.length > 0) {
    const [first, ...rest] = data as object[];
    const padded = { ...first, ...Object.fromEntries(absent.map(([name]) => [name, null])) };
    return openForModel(call, [padded, ...rest], options, saved, role);
  }
  const columns = Array.from(saved, ([name, column]) => ({
    index: index.find(name, role),
    ...column,
  }));
  return { dataset, columns };
}
