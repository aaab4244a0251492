import { once } from 'node:events';
import { formatCsv, type Cell } from '../index.js';
import { printable } from '../report/text.js';

/** Writes to standard output, no faster than its reader reads. */
export async function print(lines: Iterable<string>): Promise<void> {
  let pending = '';
  for (const line of lines) {
    pending += `${line}\n`;
    if (pending.length < 1 << 16) continue;
    if (!process.stdout.write(pending)) await once(process.stdout, 'drain');
    pending = '';
  }
  process.stdout.write(pending);
}

const asArray = (_: string, value: unknown): unknown =>
  ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;

export const jsonOf = (result: unknown): string =>
  printable(JSON.stringify(result, asArray, 2), '\n');

export function* csvLines(rows: Iterable<readonly Cell[]>): Iterable<string> {
  for (const row of rows) yield printable(formatCsv([row]).slice(0, -1), '\t\n');
}

/** A header and a row a record, with every field that any has. A list is one cell. */
export function rowsOf(records: readonly object[], fields: readonly string[] = []): Cell[][] {
  const header = new Set(fields);
  for (const record of records) for (const field of Object.keys(record)) header.add(field);
  const cellsOf = (record: object): Cell[] =>
    Array.from(header, (field) => {
      const value = (record as Record<string, Cell | Cell[]>)[field];
      return Array.isArray(value) ? value.join(' ') : value;
    });
  return [[...header], ...records.map(cellsOf)];
}
