import type { Call } from '../runtime/call.js';
import { readVector } from './columns.js';
import { pickRows } from './pick.js';
import type { RawColumn } from './source.js';
import type { Cell, Kind, Vector } from './types.js';

const noNumbers = /* @__PURE__ */ new Float64Array(0);

/**
 * A column that is filled a row at a time. A row that lacks it takes no memory, and numbers stay
 * unboxed for as long as it has nothing else.
 */
export class ColumnBuilder {
  /** Its entries, once one is not a number. */
  cells: unknown[] | undefined;

  #numbers = noNumbers;
  #count = 0;
  #nextRow = 0;
  /** For each entry that follows rows without one, its place and then its row. */
  #jumps: number[] | undefined;

  constructor(
    readonly name: string,
    private readonly mostRows: number,
  ) {}

  /** Rows must come in rising order. */
  set(row: number, cell: unknown): void {
    const place = this.#count++;
    if (row !== this.#nextRow) (this.#jumps ??= []).push(place, row);
    this.#nextRow = row + 1;
    if (this.cells) {
      this.cells.push(cell);
    } else if (typeof cell === 'number' || cell === null || cell === undefined) {
      if (place === this.#numbers.length) this.#grow();
      this.#numbers[place] = cell ?? NaN;
    } else {
      this.cells = Array.from(this.#numbers.subarray(0, place), (x) =>
        Number.isNaN(x) ? null : x,
      );
      this.cells.push(cell);
      this.#numbers = noNumbers;
    }
  }

  read(call: Call, rows: number, kind?: Kind): RawColumn | Promise<RawColumn> {
    const entries = readVector(call, this.name, this.#entries(), this.#count, kind);
    if (this.#count === rows) return entries;
    return Promise.resolve(entries).then((values) => pickRows(call, values, this.#places(rows)));
  }

  /** The cells as they were given, with a missing one for each row that had none. */
  vector(rows: number): Vector {
    const { cells } = this;
    if (this.#count === rows) return this.#entries();
    return cells
      ? Array.from(this.#places(rows), (place) => (cells[place] ?? null) as Cell)
      : Float64Array.from(this.#places(rows), (place) => this.#numbers[place] ?? NaN);
  }

  #entries(): Vector {
    return (this.cells as Cell[] | undefined) ?? this.#numbers.subarray(0, this.#count);
  }

  /** Each row's place among the entries, or -1. */
  #places(rows: number): Int32Array {
    const places = new Int32Array(rows).fill(-1);
    const jumps = this.#jumps ?? [];
    for (let place = 0, row = 0, jump = 0; place < this.#count; place++) {
      if (place === jumps[jump]) row = jumps[(jump += 2) - 1] as number;
      places[row++] = place;
    }
    return places;
  }

  #grow(): void {
    // A column that has been in every row so far will most likely be in them all.
    const isFull = !this.#jumps && this.mostRows < Infinity;
    const room = isFull ? Math.max(128, 16 * this.#count) : Math.max(8, 2 * this.#count);
    const numbers = new Float64Array(Math.min(room, this.mostRows));
    numbers.set(this.#numbers);
    this.#numbers = numbers;
  }
}
