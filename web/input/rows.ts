// Row objects and matrices, turned into columns in one pass.

import { InfogainError } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import { sliceCells } from './cells.js';
import { ColumnBuilder } from './column-builder.js';
import { isTypedArray } from './columns.js';
import { numberedNames } from './dataset.js';
import type { Source } from './source.js';

export function builtSource(call: Call, columns: readonly ColumnBuilder[], rows: number): Source {
  const at = (index: number): ColumnBuilder => columns[index] as ColumnBuilder;
  return {
    names: columns.map(({ name }) => name),
    rows,
    read: (index, kind) => at(index).read(call, rows, kind),
    original: (index) => at(index).vector(rows),
  };
}

export const isArrayLike = (row: unknown): row is ArrayLike<unknown> =>
  Array.isArray(row) || isTypedArray(row);

/** Gathers row objects into columns, which are in the order that their keys were met. */
export class RowCollector {
  readonly columns: ColumnBuilder[] = [];
  rows = 0;

  readonly #byName = new Map<string, ColumnBuilder>();
  /** Rows nearly always have the keys of the row before, in the same order. */
  readonly #expected: ColumnBuilder[] = [];

  constructor(private readonly mostRows = Infinity) {}

  column(name: string): ColumnBuilder {
    let column = this.#byName.get(name);
    if (!column) {
      this.#byName.set(name, (column = new ColumnBuilder(name, this.mostRows)));
      this.columns.push(column);
    }
    return column;
  }

  add(row: Record<string, unknown>): void {
    const [index, expected] = [this.rows++, this.#expected];
    let place = 0;
    for (const key in row) {
      let column = expected[place];
      if (column?.name !== key) column = expected[place] = this.column(key);
      column.set(index, row[key]);
      place++;
    }
  }
}

export async function rowsSource(call: Call, data: readonly unknown[]): Promise<Source> {
  const collector = new RowCollector(data.length);

  // d3-dsv lists the file's order, which an object loses for names such as 2020.
  const keys = Object.keys(data[0] ?? {});
  const listed = (data as { columns?: unknown }).columns;
  if (Array.isArray(listed)) {
    const present = new Set(keys);
    for (const name of listed as string[]) if (present.has(name)) collector.column(name);
  }

  await call.inSlices(data.length, sliceCells / (keys.length + 1), (begin, end) => {
    for (let index = begin; index < end; index++) {
      const row = data[index];
      if (typeof row !== 'object' || row === null || Array.isArray(row)) {
        throw new InfogainError(
          'invalid-data',
          `Each row must be an object, but the one at index ${index} is ${quote(row)}.`,
        );
      }
      collector.add(row as Record<string, unknown>);
    }
  });
  return builtSource(call, collector.columns, collector.rows);
}

export async function matrixSource(call: Call, data: readonly unknown[]): Promise<Source> {
  const rows = data.length;
  const width = (data[0] as ArrayLike<unknown>).length;
  const columns = (await numberedNames(call, width)).map((name) => new ColumnBuilder(name, rows));
  // A few rows at a time, so that each column's memory is written a cache line at a time.
  await call.inSlices(rows, Math.max(16, sliceCells / (width + 1)), (begin, end) => {
    const block = data.slice(begin, end);
    for (let i = 0; i < end - begin; i++) {
      const row = block[i];
      if (isArrayLike(row) && row.length === width) continue;
      const found = isArrayLike(row) ? `has ${counted(row.length, 'cell')}` : `is ${quote(row)}`;
      throw new InfogainError(
        'invalid-data',
        `The rows are of unequal length: the first has ${counted(width, 'cell')}, but the one at index ${begin + i} ${found}.`,
      );
    }
    columns.forEach((column, place) => {
      for (let i = 0; i < block.length; i++)
        column.set(begin + i, (block[i] as ArrayLike<unknown>)[place]);
    });
  });
  return builtSource(call, columns, rows);
}
