import type { Call } from '../runtime/call.js';
import type { ColumnsRef, Declarations } from '../runtime/operations.js';
import { sliceCells } from './cells.js';
import type { ColumnFormat } from './format.js';
import { kinds, type Kind, type Origin, type SparseMatrix, type Vector } from './types.js';

/** A column of a dataset, and the kind that the user declared for it. */
export interface Wanted {
  index: number;
  kind?: Kind | undefined;
  /** How a model's training rows were read. It needs a `kind`. */
  format?: ColumnFormat | undefined;
}

/** Some of the wanted columns, from place `at` among them. Send the steps that use them. */
export type UseBatch = (columns: ColumnsRef, at: number) => void;

/** A table in any form, as every function sees it. It belongs to one call. */
export interface Dataset {
  readonly names: readonly string[];
  readonly rows: number;
  /** Its format, if it is a sparse matrix. */
  readonly sparse?: SparseMatrix['format'] | undefined;
  readonly origin?: Origin | undefined;

  /**
   * Brings columns to the engine a batch at a time, so that the table is never there whole. Steps
   * on different batches may run at once, and the last may still wait for the call's next flush.
   */
  stream(wanted: readonly Wanted[], use: UseBatch, phase?: string): Promise<void>;

  /** Brings columns to the engine all at once, for work that needs them together. */
  load(wanted: readonly Wanted[]): Promise<ColumnsRef>;

  /** The columns' values as the user gave them or, failing that, as they were read. */
  values(wanted: readonly Wanted[]): Promise<Vector[]>;
}

export function declarationsOf(wanted: readonly Wanted[]): Declarations {
  if (!wanted.some(({ kind }) => kind)) return {};
  const codes = new Int8Array(wanted.length);
  const formatIndices = new Int32Array(wanted.length);
  const places = new Map<ColumnFormat, number>();
  wanted.forEach(({ kind, format }, i) => {
    codes[i] = kind ? kinds.indexOf(kind) : -1;
    if (format && !places.has(format)) places.set(format, places.size);
    formatIndices[i] = format ? (places.get(format) as number) : -1;
  });
  return { kinds: codes, formatIndices, formats: [...places.keys()] };
}

export const everyColumn = (call: Call, { names }: Dataset): Promise<Wanted[]> =>
  call.build(names.length, sliceCells, (index) => ({ index }));

export function indicesOf(wanted: readonly Wanted[]): Uint32Array {
  const indices = new Uint32Array(wanted.length);
  wanted.forEach(({ index }, i) => (indices[i] = index));
  return indices;
}

/** Columns that a session holds. */
export const heldColumns = (table: number, wanted: readonly Wanted[]): ColumnsRef => ({
  table,
  indices: indicesOf(wanted),
  count: wanted.length,
  ...declarationsOf(wanted),
});

/** The names of columns that have none: `x0`, `x1` and so on. */
export const numberedNames = (call: Call, count: number): Promise<string[]> =>
  call.build(count, sliceCells, (index) => `x${index}`);
