// Row objects and matrices, turned into columns in one pass.

import { InfogainError } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import { sliceCells } from './cells.js';
import { isTypedArray, readVector } from './columns.js';
import { numberedNames } from './dataset.js';
import type { Source } from './source.js';
import type { Cell, Vector } from './types.js';

/** Holds numbers unboxed for as long as the column has nothing else. */
class ColumnBuilder {
  numbers: Float64Array | undefined;
  cells: unknown[] | undefined;

  constructor(
    readonly name: string,
    private readonly rows: number,
  ) {}

  set(row: number, cell: unknown): void {
    if (this.cells) this.cells[row] = cell;
    else if (typeof cell === 'number')
      (this.numbers ??= new Float64Array(this.rows).fill(NaN))[row] = cell;
    else if (cell !== null && cell !== undefined) this.#box(row)[row] = cell;
  }

  get vector(): Vector {
    return (
      (this.cells as Cell[] | undefined) ?? this.numbers ?? new Float64Array(this.rows).fill(NaN)
    );
  }

  #box(filledRows: number): unknown[] {
    const cells = new Array<unknown>(this.rows).fill(null);
    this.numbers?.subarray(0, filledRows).forEach((number, row) => (cells[row] = number));
    this.numbers = undefined;
    return (this.cells = cells);
  }
}

function sourceOf(call: Call, columns: readonly ColumnBuilder[], rows: number): Source {
  const at = (index: number): ColumnBuilder => columns[index] as ColumnBuilder;
  return {
    names: columns.map(({ name }) => name),
    rows,
    read: (index) => readVector(call, at(index).name, at(index).vector, rows),
    original: (index) => at(index).vector,
  };
}

export const isArrayLike = (row: unknown): row is ArrayLike<unknown> =>
  Array.isArray(row) || isTypedArray(row);

export async function rowsSource(call: Call, data: readonly unknown[]): Promise<Source> {
  const rows = data.length;
  const columns: ColumnBuilder[] = [];
  const byName = new Map<string, ColumnBuilder>();
  const named = (name: string): ColumnBuilder => {
    let column = byName.get(name);
    if (!column) {
      byName.set(name, (column = new ColumnBuilder(name, rows)));
      columns.push(column);
    }
    return column;
  };

  // d3-dsv lists the file's order, which an object loses for names such as 2020.
  const keys = Object.keys(data[0] ?? {});
  const listed = (data as { columns?: unknown }).columns;
  if (Array.isArray(listed)) {
    const present = new Set(keys);
    for (const name of listed as string[]) if (present.has(name)) named(name);
  }

  // Rows nearly always have the keys of the row before, in the same order.
  const expected: ColumnBuilder[] = [];
  await call.inSlices(rows, sliceCells / (keys.length + 1), (begin, end) => {
    for (let index = begin; index < end; index++) {
      const row = data[index] as Record<string, unknown> | null;
      if (typeof row !== 'object' || row === null || Array.isArray(row)) {
        throw new InfogainError(
          'invalid-data',
          `Each row must be an object, but the one at index ${index} is ${quote(row)}.`,
        );
      }
      let place = 0;
      for (const key in row) {
        let column = expected[place];
        if (column?.name !== key) column = expected[place] = named(key);
        column.set(index, row[key]);
        place++;
      }
    }
  });
  return sourceOf(call, columns, rows);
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
  return sourceOf(call, columns, rows);
}
