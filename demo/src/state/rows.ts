import type { Cell, ColumnValues, RunOptions, Table } from 'infogain';

type Rows = Map<string, ColumnValues>;

export const isMissing = (cell: Cell): cell is null | undefined =>
  cell === null || cell === undefined || Number.isNaN(cell);

export async function take(
  table: Table,
  names: readonly string[],
  rows: readonly number[],
  { signal }: RunOptions,
): Promise<Rows> {
  const columns = await table.toColumns(names, { rows, signal });
  return new Map(names.map((name) => [name, columns[name] as ColumnValues]));
}

export function firstRows(
  table: Table,
  names: readonly string[],
  most: number,
  run: RunOptions,
): Promise<Rows> {
  return take(table, names, [...Array(Math.min(most, table.rows)).keys()], run);
}

/** From 0 to 1, evenly spread and with no period, the same on every call. */
export const scatter = (index: number, step = 0.6180339887): number => (index * step) % 1;

/** A row from each of `most` stretches of the table. A fixed stride could fall in step with the data. */
export function spreadRows({ rows }: Table, most: number): number[] {
  const length = Math.min(most, rows);
  return Array.from({ length }, (_, i) => Math.floor(((i + scatter(i)) * rows) / length));
}

export function sampleRows(
  table: Table,
  names: readonly string[],
  most: number,
  run: RunOptions,
): Promise<Rows> {
  return take(table, names, spreadRows(table, most), run);
}
