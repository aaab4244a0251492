// Some columns of a table, in the form that the table has.

import type { DataOptions } from '../analysis/options.js';
import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { counted, quote, tagOf } from '../common/wording.js';
import { isArqueroTable } from '../input/arquero.js';
import { isArrowTable } from '../input/arrow/vector.js';
import { sliceCells } from '../input/cells.js';
import { columnsSource, isTypedArray } from '../input/columns.js';
import { numberedNames, type Dataset, type Wanted } from '../input/dataset.js';
import { refuseForeignTable } from '../input/foreign.js';
import type { SavedColumn } from '../input/format.js';
import { byName, NameIndex } from '../input/names.js';
import { openDataset } from '../input/open.js';
import { isArrayLike } from '../input/rows.js';
import { openForModel } from '../input/saved-columns.js';
import { isSparse } from '../input/sparse.js';
import { ResidentTable } from '../input/table.js';
import type { SparseMatrix } from '../input/types.js';
import type { Call } from '../runtime/call.js';

/** What a fit leaves for `transform`. */
export interface Projection {
  selected: readonly string[];
  /** How each was read, unless the selector was saved in version 1. */
  columns?: SavedColumn[] | undefined;
  /** If it was fitted on a matrix whose columns are known only by their places. */
  width?: number | undefined;
}

export function unnamedWidth(data: unknown): number | undefined {
  if (isSparse(data)) return data.names ? undefined : data.shape[1];
  return Array.isArray(data) && isArrayLike(data[0]) ? data[0].length : undefined;
}

export const selectedRole = "the selector's `selected`";

function placesOf(names: readonly string[], selected: readonly string[]): number[] {
  const index = new NameIndex(names);
  return selected.map((name) => index.find(name, selectedRole));
}

export function checkWidth(data: unknown, { width }: Projection): void {
  const found = unnamedWidth(data);
  if (width === undefined || found === undefined || found === width) return;
  const message = `The matrix has ${counted(found, 'column')}, but the selector was fitted on one of ${counted(width, 'column')}.`;
  throw new InfogainError('invalid-data', message);
}

async function mapRows<Row>(
  call: Call,
  rows: readonly unknown[],
  cells: number,
  map: (row: unknown, index: number) => Row,
): Promise<Row[]> {
  const mapped: Row[] = [];
  await call.inSlices(rows.length, sliceCells / (4 * (cells + 1)), (begin, end) => {
    for (let index = begin; index < end; index++) mapped.push(map(rows[index], index));
  });
  return mapped;
}

function refuseRow(row: unknown, index: number, expected: string): never {
  const found = isArrayLike(row) ? `has ${counted(row.length, 'cell')}` : `is ${quote(row)}`;
  const message = `Each row must be ${expected}, but the one at index ${index} ${found}.`;
  throw new InfogainError('invalid-data', message);
}

async function ofMatrix(
  call: Call,
  rows: readonly unknown[],
  selected: readonly string[],
): Promise<unknown> {
  const width = (rows[0] as ArrayLike<unknown>).length;
  const places = placesOf(await numberedNames(call, width), selected);
  return mapRows(call, rows, places.length, (row, index) => {
    if (!isArrayLike(row) || row.length !== width)
      refuseRow(row, index, `an array of ${counted(width, 'cell')}`);
    const cells = places.map((place) => row[place]);
    return isTypedArray(row)
      ? new (row.constructor as new (cells: unknown) => unknown)(cells)
      : cells;
  });
}

/**
 * A key that a row lacks stays absent. One that every row lacks is an error, unless training rows
 * lacked its value too, or there is only one row and it has other selected keys.
 */
export async function ofRows(
  call: Call,
  rows: readonly unknown[],
  { selected, columns }: Projection,
): Promise<object[]> {
  // Names are gathered only until the selected ones have all been met.
  const names = new Set<string>();
  await call.inSlices(rows.length, 256, (begin, end) => {
    for (let i = begin; i < end && !selected.every((name) => names.has(name)); i++)
      for (const name in rows[i] as object) names.add(name);
  });
  const index = new NameIndex([...names]);
  const isLoneRow = rows.length === 1 && selected.some((name) => index.placeOf(name) >= 0);
  const keys = selected.map((column, i) => {
    const hadGaps = columns?.[i]?.format.gaps;
    if (index.placeOf(column) >= 0 || !(hadGaps || isLoneRow))
      return index.names[index.find(column, selectedRole)] as string;
    const message = `The row has no key ${quote(column)}, though every training row had a value there. It stays absent.`;
    if (!hadGaps) call.warnings.push({ code: 'absent-key', message, column });
    return column;
  });
  const builtIn = keys.map((key) => key in Object.prototype);
  return mapRows(call, rows, keys.length, (row, at) => {
    if (typeof row !== 'object' || row === null || Array.isArray(row))
      refuseRow(row, at, 'an object');
    let picked: Record<string, unknown> = {};
    keys.forEach((key, i) => {
      const [name, value] = [selected[i] as string, (row as Record<string, unknown>)[key]];
      // Assigning to `__proto__` would not make a key.
      if (builtIn[i]) picked = Object.hasOwn(row, key) ? { ...picked, [name]: value } : picked;
      else if (value !== undefined || key in row) picked[name] = value;
    });
    return picked;
  });
}

function pickVectors(
  call: Call,
  entries: [unknown, unknown][],
  selected: readonly string[],
): unknown[] {
  const names = entries.map(([name]) => String(name));
  const vectors = placesOf(names, selected).map((place) => entries[place]?.[1]);
  columnsSource(call, selected, vectors);
  return vectors;
}

async function ofSparse(
  call: Call,
  matrix: SparseMatrix,
  projection: Projection,
): Promise<SparseMatrix> {
  const dataset = await openDataset(call, matrix, {});
  checkWidth(matrix, projection);
  const { format } = matrix;
  const names = [...projection.selected];
  const shape = [dataset.rows, names.length] as const;
  const byRow = format === 'csr';
  const wanted = placesOf(dataset.names, names).map((index) => ({ index }));
  const { indptr, indices, data } =
    wanted.length === 0
      ? { indptr: new Int32Array(byRow ? dataset.rows + 1 : 1), indices: [], data: [] }
      : await call.ask('compressColumns', { columns: await dataset.load(wanted), byRow });
  return {
    format,
    shape,
    indptr: new Int32Array(indptr),
    indices: new Int32Array(indices),
    data: new Float64Array(data),
    names,
  };
}

/** Opens the selected columns, with the kinds that `types` declares for them. */
async function openSelected(
  call: Call,
  data: unknown,
  selected: readonly string[],
  { csv, sheet, transpose, types = {} }: DataOptions,
): Promise<{ dataset: Dataset; columns: Wanted[] }> {
  const isSelected = new Set(selected);
  const declared = new Map(Object.entries(types).filter(([name]) => isSelected.has(name)));
  const options = {
    csv,
    sheet,
    transpose,
    types: Object.fromEntries(declared),
    features: selected,
  };
  const dataset = await openDataset(call, data, options);
  const columns = placesOf(dataset.names, selected).map((index, i) => ({
    index,
    kind: declared.get(selected[i] as string),
  }));
  return { dataset, columns };
}

async function ofDataset(
  call: Call,
  data: unknown,
  { selected, columns: saved }: Projection,
  options: DataOptions,
): Promise<unknown> {
  const { csv, sheet, transpose } = options;
  const { dataset, columns } = await (saved
    ? openForModel(
        call,
        data,
        { csv, sheet, transpose, features: selected },
        new Map(saved.map((column, i) => [selected[i] as string, column])),
        selectedRole,
      )
    : openSelected(call, data, selected, options));
  return byName(selected, await dataset.values(columns));
}

const isColumns = (data: unknown): data is Record<string, unknown> =>
  isRecord(data) &&
  !isArrowTable(data) &&
  !isArqueroTable(data) &&
  !(data instanceof ResidentTable);

/** The selected columns, in their order. */
export async function project(
  call: Call,
  data: unknown,
  projection: Projection,
  options: DataOptions,
): Promise<unknown> {
  const { selected } = projection;
  if (options.transpose ?? options.csv?.transpose)
    return ofDataset(call, data, projection, options);
  if (isSparse(data)) return ofSparse(call, data, projection);
  if (Array.isArray(data)) {
    checkWidth(data, projection);
    if (data.length === 0) return [];
    return isArrayLike(data[0]) ? ofMatrix(call, data, selected) : ofRows(call, data, projection);
  }
  if (tagOf(data) === 'Map') {
    const vectors = pickVectors(call, [...(data as Map<unknown, unknown>)], selected);
    return new Map(selected.map((name, i) => [name, vectors[i]]));
  }
  if (isColumns(data)) {
    refuseForeignTable(data, Object.values(data));
    return byName(selected, pickVectors(call, Object.entries(data), selected));
  }
  return ofDataset(call, data, projection, options);
}
