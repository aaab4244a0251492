import type { Call } from '../runtime/call.js';
import { heldColumns, type ColumnsRef, type Dataset } from './dataset.js';
import { kindOf, type ColumnValues } from './types.js';

type Exported = { kind: number } & (
  { numbers: Float64Array } | { codes: Uint32Array; labels: string[] }
);

/** Each code's label, or `null` for a code that has none. */
export async function decodeLabels<Label>(
  call: Call,
  codes: ArrayLike<number>,
  labelOf: (code: number) => Label | undefined,
): Promise<(Label | null)[]> {
  const values = new Array<Label | null>(codes.length);
  await call.inSlices(codes.length, 32768, (begin, end) => {
    for (let row = begin; row < end; row++) values[row] = labelOf(codes[row] as number) ?? null;
  });
  return values;
}

function toValues(call: Call, column: Exported): ColumnValues | Promise<ColumnValues> {
  if ('codes' in column) return decodeLabels(call, column.codes, (code) => column.labels[code]);
  switch (kindOf(column.kind)) {
    case 'numeric':
      // Made again so that it is a Float64Array to `instanceof` in a test sandbox too.
      return new Float64Array(column.numbers.buffer);
    case 'date':
      return decodeLabels(call, column.numbers, (time) =>
        Number.isNaN(time) ? undefined : new Date(time),
      );
    case 'categorical':
      return decodeLabels(call, column.numbers, (number) =>
        Number.isNaN(number) ? undefined : String(number),
      );
  }
}

/** Copies columns out of the engine. */
export async function exportColumns(call: Call, columns: ColumnsRef): Promise<ColumnValues[]> {
  const values: ColumnValues[] = [];
  for (const column of await call.ask<Exported[]>('exportColumns', { columns })) {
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
