import type { Call } from '../runtime/call.js';
import { textCodecs } from '../runtime/host.js';
import { heldColumns, type ColumnsRef, type Dataset } from './dataset.js';
import { kindOf, type ColumnValues } from './types.js';

/** Labels are UTF-8, end to end. */
type Exported = { kind: number } & (
  { numbers: Float64Array } | { codes: Uint32Array; bytes: Int8Array; ends: Uint32Array }
);

/** An array of `count` values, made a slice at a time. */
async function build<Value>(
  call: Call,
  count: number,
  valueAt: (row: number) => Value,
): Promise<Value[]> {
  const values = new Array<Value>(count);
  await call.inSlices(count, 32768, (begin, end) => {
    for (let row = begin; row < end; row++) values[row] = valueAt(row);
  });
  return values;
}

/** Each code's label, or `null` for a code past the last. */
export const decodeLabels = (
  call: Call,
  codes: ArrayLike<number>,
  labels: readonly string[],
): Promise<(string | null)[]> =>
  build(call, codes.length, (row) =>
    (codes[row] as number) < labels.length ? (labels[codes[row] as number] as string) : null,
  );

async function toValues(call: Call, column: Exported): Promise<ColumnValues> {
  if ('codes' in column) {
    const { codes, bytes, ends } = column;
    const decoder = new (textCodecs().TextDecoder)('utf-8', { ignoreBOM: true });
    const labelAt = (code: number): string =>
      decoder.decode(bytes.subarray(ends[code - 1] ?? 0, ends[code]));
    return decodeLabels(call, codes, await build(call, ends.length, labelAt));
  }
  const { numbers } = column;
  const convert = <Value>(make: (number: number) => Value): Promise<(Value | null)[]> =>
    build(call, numbers.length, (row) =>
      Number.isNaN(numbers[row]) ? null : make(numbers[row] as number),
    );
  switch (kindOf(column.kind)) {
    case 'numeric':
      // Made again so that it is a Float64Array to `instanceof` in a test sandbox too.
      return new Float64Array(numbers.buffer);
    case 'date':
      return convert((time) => new Date(time));
    case 'categorical':
      return convert(String);
  }
}

/** Copies columns out of the engine. */
export async function exportColumns(
  call: Call,
  columns: ColumnsRef,
  rows?: readonly number[],
): Promise<ColumnValues[]> {
  const values: ColumnValues[] = [];
  for (const column of await call.ask<Exported[]>('exportColumns', { columns, rows })) {
    values.push(await toValues(call, column));
  }
  return values;
}

/** A table that a session already holds: a `Table`'s, or the call's own. */
export function heldDataset(
  call: Call,
  session: number,
  names: readonly string[],
  rows: number,
): Dataset {
  return {
    names,
    rows,
    stream: (wanted, use) => Promise.resolve(use(heldColumns(session, wanted), 0)),
    load: (wanted) => Promise.resolve(heldColumns(session, wanted)),
    values: (wanted) => exportColumns(call, heldColumns(session, wanted)),
  };
}
