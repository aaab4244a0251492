import type { Warning } from '../common/errors.js';
import type { RunOptions } from '../runtime/call.js';

/** How a column's values are taken. Dates are ordered like numbers. */
export type Kind = 'numeric' | 'categorical' | 'date';

/** In the order of the engine's `Kind`. */
export const kinds: readonly Kind[] = ['numeric', 'categorical', 'date'];

export const kindOf = (code: number | undefined): Kind => kinds[code ?? 0] ?? 'numeric';

/** `null`, `undefined` and `NaN` are missing. Strings are read like the cells of a CSV. */
export type Cell = number | bigint | string | boolean | Date | null | undefined;

export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

/** A column of apache-arrow or flechette. */
export interface ArrowVector {
  readonly type: { readonly typeId: number };
  readonly length: number;
  readonly data: readonly unknown[];
}

/** A value a row. */
export type Vector = readonly Cell[] | NumberArray | BigInt64Array | BigUint64Array | ArrowVector;

/** A table of apache-arrow, flechette or DuckDB-Wasm. */
export interface ArrowTable {
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  readonly numRows: number;
  getChildAt(index: number): unknown;
}

export interface ArqueroTable {
  columnNames(): string[];
  column(name: string): unknown;
  numRows(): number;
}

/** A matrix as SciPy lays it out. An absent entry is 0. */
export interface SparseMatrix {
  /** Compressed by column or by row. */
  format: 'csc' | 'csr';
  /** Rows, then columns. */
  shape: readonly [number, number];
  indptr: ArrayLike<number> | ArrayLike<bigint>;
  indices: ArrayLike<number> | ArrayLike<bigint>;
  data: ArrayLike<number> | ArrayLike<bigint>;
  /** By default `x0`, `x1` and so on. */
  names?: readonly string[];
}

/** An object a row. A key that a row lacks is missing there. */
export type Rows = readonly object[];

/** An array a row. The columns are named `x0`, `x1` and so on. */
export type Matrix = readonly (readonly Cell[] | NumberArray)[];

export type Columns = Readonly<Record<string, Vector>> | ReadonlyMap<string, Vector>;

/** `'csv'` is any text of rows, ARFF included. A gzipped file has the format of what it holds. */
export type FileFormat = 'csv' | 'xlsx' | 'parquet' | 'arrow' | 'json';

/** The file that a table was read from. */
export interface Origin {
  readonly format: FileFormat;
  /** The names of a workbook's sheets. */
  readonly sheets?: readonly string[];
  /** The one that was read. */
  readonly sheet?: string;
}

export interface ColumnInfo {
  name: string;
  kind: Kind;
  /** The number of missing values. */
  missing: number;
}

export interface ToColumnsOptions extends RunOptions {
  /** Only these rows, counted from 0, in this order. */
  rows?: readonly number[];
}

/** A table that stays in the engine, so that calls on it copy nothing and reuse its bins. */
export interface Table extends Partial<Origin> {
  readonly rows: number;
  readonly columns: readonly ColumnInfo[];
  /** What was noticed when it was read. */
  readonly warnings: readonly Warning[];
  /** Copies the named columns, or all, out of the engine. */
  toColumns(
    names?: readonly string[],
    options?: ToColumnsOptions,
  ): Promise<Record<string, ColumnValues>>;
  /** Frees its memory now. Otherwise that happens when it is garbage collected. */
  dispose(): void;
}

/** Every form of table that the functions take. A `Blob` or `File` is known by its content. */
export type Data =
  Rows | Columns | Matrix | ArrowTable | ArqueroTable | SparseMatrix | Blob | Table;

/** A column that comes back: numbers with `NaN` for missing, or labels or dates with `null`. */
export type ColumnValues = Float64Array | (string | null)[] | (Date | null)[];
