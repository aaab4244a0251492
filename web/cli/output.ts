import { once } from 'node:events';
import { csvFormatRow } from 'd3-dsv';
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

/** Also after a semicolon, tab or line break, where a spreadsheet set to another separator splits. */
const formulaStart = /(^|[;\t\n])(?=[ "]{0,255}[=+\-@＝＋－＠])|^(?=\t)/g;

function csvCell(cell: unknown): string {
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : String(cell);
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '');
  if (typeof cell !== 'string') return '';
  // An apostrophe makes a spreadsheet take what follows as text.
  return /^[+-]?\d+(\.\d+)?$/.test(cell)
    ? cell
    : printable(cell, '\t\n').replace(formulaStart, "$1'");
}

export function* csvLines(rows: Iterable<readonly unknown[]>): Iterable<string> {
  for (const row of rows) yield csvFormatRow(row.map(csvCell));
}

/** A header and a row a record, with every field that any has. A list is one cell. */
export function rowsOf(records: readonly object[], fields: readonly string[] = []): unknown[][] {
  const header = new Set(fields);
  for (const record of records) for (const field of Object.keys(record)) header.add(field);
  const cellsOf = (record: object): unknown[] =>
    Array.from(header, (field) => {
      const value = (record as Record<string, unknown>)[field];
      return Array.isArray(value) ? value.join(' ') : value;
    });
  return [[...header], ...records.map(cellsOf)];
}
