// A table with types of its own, as CSV text. Options such as `missing` are about a cell's text,
// so this is how they come to mean the same in every format.

import type { Call } from '../../runtime/call.js';
import { exactText, sliceCells, textOf } from '../cells.js';
import { csvLine } from '../csv/writing.js';
import { joinChunks, totalLength, type RawColumn, type RawText, type Source } from '../source.js';
import { chunkBytes, type Bytes } from './bytes.js';

async function textsOf(call: Call, { bytes, lengths, joined }: RawText): Promise<string[]> {
  const all = new Uint8Array(totalLength(bytes));
  bytes.reduce((at, chunk) => (all.set(chunk, at), at + chunk.length), 0);
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const whole = joined ? decoder.decode(all) : undefined;
  let next = 0;
  return call.build(lengths.length, sliceCells, (index) => {
    const [begin, end] = [next, next + (lengths[index] as number)];
    next = joined ? end + 1 : end;
    return whole?.slice(begin, end) ?? decoder.decode(all.subarray(begin, end));
  });
}

async function cellsOf(call: Call, column: RawColumn): Promise<(row: number) => string> {
  if (column.kind === 'text') {
    const texts = await textsOf(call, column);
    return (row) => texts[column.codes?.[row] ?? row] ?? '';
  }
  const numbers = joinChunks(column.chunks);
  return column.kind === 'date'
    ? (row) => textOf(new Date(numbers[row] as number), '', row)
    : (row) => exactText(textOf(numbers[row], '', row));
}

/** Its first line is the header. */
export async function asCsv(call: Call, source: Source): Promise<Bytes> {
  const { names, rows } = source;
  const columns: ((row: number) => string)[] = [];
  for (const index of names.keys()) columns.push(await cellsOf(call, await source.read(index)));
  const encoder = new TextEncoder();
  const chunks = [encoder.encode(csvLine(names))];
  const lineOf = (row: number): string => csvLine(columns.map((cellAt) => cellAt(row)));
  await call.inSlices(rows, sliceCells / names.length, (begin, end) => {
    const lines = Array.from({ length: end - begin }, (_, i) => lineOf(begin + i));
    chunks.push(encoder.encode(lines.join('')));
  });
  return chunkBytes(chunks, true);
}
