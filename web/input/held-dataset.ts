import type { Call } from '../runtime/call.js';
import type { ColumnsRef, ExportedColumn } from '../runtime/operations.js';
import { sliceCells } from './cells.js';
import { heldColumns, type Dataset, type Wanted } from './dataset.js';
import type { ColumnValues } from './types.js';

/** Each code's label, or `null` for a code past the last. */
export const decodeLabels = (
  call: Call,
  codes: ArrayLike<number>,
  labels: readonly string[],
): Promise<(string | null)[]> =>
  call.build(codes.length, sliceCells, (row) =>
    (codes[row] as number) < labels.length ? (labels[codes[row] as number] as string) : null,
  );

function isAscii(bytes: Int8Array): boolean {
  for (let i = 0; i < bytes.length; i++) if ((bytes[i] as number) < 0) return false;
  return true;
}

async function splitLabels(call: Call, bytes: Int8Array, ends: Uint32Array): Promise<string[]> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const startOf = (code: number): number => ends[code - 1] ?? 0;
  const decode = (begin: number, end: number): string =>
    decoder.decode(bytes.subarray(startOf(begin), startOf(end)));
  const labels = new Array<string>(ends.length);
  // One call of the decoder is far quicker than many, and in ASCII the offsets still hold.
  await call.inSlices(ends.length, 65536 / (1 + bytes.length / (ends.length + 1)), (begin, end) => {
    const first = startOf(begin);
    const all = isAscii(bytes.subarray(first, startOf(end))) ? decode(begin, end) : undefined;
    for (let code = begin; code < end; code++) {
      labels[code] =
        all?.slice(startOf(code) - first, startOf(code + 1) - first) ?? decode(code, code + 1);
    }
  });
  return labels;
}

async function toValues(call: Call, { kind, cells }: ExportedColumn): Promise<ColumnValues> {
  if ('codes' in cells) {
    const { codes, bytes, ends } = cells;
    return decodeLabels(call, codes, await splitLabels(call, bytes, ends));
  }
  const numbers = cells.values;
  const convert = <Value>(make: (number: number) => Value): Promise<(Value | null)[]> =>
    call.build(numbers.length, sliceCells, (row) =>
      Number.isNaN(numbers[row]) ? null : make(numbers[row] as number),
    );
  switch (kind) {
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
  for (const column of await call.ask('exportColumns', {
    columns,
    rows: rows && Uint32Array.from(rows),
  })) {
    values.push(await toValues(call, column));
  }
  return values;
}

/** Few enough that taking in a reply does not hold up the caller's thread. */
const columnsPerReply = 500;

/** Copies columns out of a session's table. */
export async function exportHeld(
  call: Call,
  session: number,
  wanted: readonly Wanted[],
  rows?: readonly number[],
): Promise<ColumnValues[]> {
  const values: ColumnValues[] = [];
  do {
    const some = wanted.slice(values.length, values.length + columnsPerReply);
    values.push(...(await exportColumns(call, heldColumns(session, some), rows)));
  } while (values.length < wanted.length);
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
    values: (wanted) => exportHeld(call, session, wanted),
  };
}
