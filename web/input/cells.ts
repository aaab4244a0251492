// From an array of JavaScript values to a raw column.

import { InfogainError } from '../common/errors.js';
import { quote, tagOf } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import { usualMarkers } from './markers.js';
import type { RawColumn, RawText } from './source.js';
import type { Kind } from './types.js';

/** Cells to convert between two looks at the clock. */
export const sliceCells = 16384;

export const isDate = (value: unknown): value is Date =>
  value instanceof Date || (typeof value === 'object' && tagOf(value) === 'Date');

/** The engine keeps the text of a column of up to this many rows: see `ColumnBuilder::fewRows`. */
const fewRows = 32;

const markerTexts = /* @__PURE__ */ new Set<unknown>(usualMarkers);
const isMarker = (cell: unknown): cell is string => cell === '' || markerTexts.has(cell);

/**
 * Fills `numbers` from `begin`, and returns false at the first cell that is not of this kind. With
 * a list of `markers`, a text such as 'NA' is missing, and is added to it.
 */
function fillNumbers(
  cells: ArrayLike<unknown>,
  numbers: Float64Array,
  kind: 'numeric' | 'date',
  begin: number,
  end: number,
  markers: string[] | undefined,
): boolean {
  for (let row = begin; row < end; row++) {
    const cell = cells[row];
    if (typeof cell === 'number') {
      if (kind === 'date' && !Number.isNaN(cell)) return false;
      numbers[row] = cell;
    } else if (cell === null || cell === undefined) {
      numbers[row] = NaN;
    } else if (markers && isMarker(cell)) {
      numbers[row] = NaN;
      markers.push(cell);
    } else if (kind === 'date' && isDate(cell)) {
      numbers[row] = cell.getTime();
    } else if (
      kind === 'numeric' &&
      typeof cell === 'bigint' &&
      Number.isSafeInteger(Number(cell))
    ) {
      numbers[row] = Number(cell);
    } else {
      return false;
    }
  }
  return true;
}

export function textOf(cell: unknown, column: string, row: number): string {
  if (typeof cell === 'string') return cell;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'number' || typeof cell === 'boolean' || typeof cell === 'bigint')
    return String(cell);
  if (isDate(cell)) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString();
  throw new InfogainError(
    'invalid-data',
    `Column ${quote(column)} holds ${quote(cell)} at index ${row}. A cell must be a number, string, boolean or Date: convert the column, or leave it out with \`features\`.`,
    { column },
  );
}

/**
 * Marks the text of a number, so that the engine does not take the point of 1.125 for a column's
 * thousands mark. See `exactPrefix` in cpp/cells/cell.hpp.
 */
export const exactText = (text: string): string => (text.includes('.') ? `\x1b${text}` : text);

function markedTextOf(cell: unknown, column: string, row: number): string {
  const text = textOf(cell, column, row);
  if (typeof cell !== 'number') return text;
  // Unmarked, the digits of 1e20 would be an ID.
  return Math.abs(cell) > 2 ** 53 && Number.isFinite(cell) ? `\x1b${text}` : exactText(text);
}

/** Joins texts a slice at a time, for one call of the encoder is far quicker than many. */
export async function encodeTexts(
  call: Call,
  count: number,
  textAt: (index: number) => string,
): Promise<RawText> {
  const encoder = new TextEncoder();
  const lengths = new Uint32Array(count);
  const bytes: Uint8Array[] = [];
  await call.inSlices(count, sliceCells, (begin, end) => {
    const texts = begin === 0 ? [] : [''];
    for (let i = begin; i < end; i++) {
      const text = textAt(i);
      lengths[i] = text.length;
      texts.push(text);
    }
    bytes.push(encoder.encode(texts.join('\n')));
  });
  return { kind: 'text', bytes, lengths, joined: true };
}

/** Sends each distinct value once. It gives up on a column in which few values repeat. */
async function asDictionary(
  call: Call,
  name: string,
  cells: ArrayLike<unknown>,
  rows: number,
): Promise<RawText | undefined> {
  const mostEntries = Math.min(1024 + rows / 32, 65536);
  const known = new Map<unknown, number>();
  const texts: string[] = [];
  const codes = new Int32Array(rows);
  await call.inSlices(rows, sliceCells, (begin, end) => {
    for (let row = begin; row < end && texts.length <= mostEntries; row++) {
      const cell = cells[row];
      let code = known.get(cell);
      if (code === undefined)
        known.set(cell, (code = texts.push(markedTextOf(cell, name, row)) - 1));
      codes[row] = code;
    }
  });
  if (texts.length > mostEntries) return undefined;
  return { ...(await encodeTexts(call, texts.length, (i) => texts[i] as string)), codes };
}

/**
 * Numbers and dates cross as numbers, even with markers such as 'NA' among numbers. Any other column
 * crosses as text, for the engine to type.
 */
export async function readCells(
  call: Call,
  name: string,
  cells: ArrayLike<unknown>,
  rows: number,
  declared: Kind = 'numeric',
): Promise<RawColumn> {
  const isGap = (cell: unknown): boolean =>
    cell === null || cell === undefined || Number.isNaN(cell) || isMarker(cell);
  let first = 0;
  while (first < rows && isGap(cells[first])) first++;
  const value = cells[first];
  if (typeof value !== 'string' && typeof value !== 'boolean') {
    const kind = isDate(value) ? 'date' : 'numeric';
    const takesMarkers = declared === 'numeric' && typeof value === 'number' && rows > fewRows;
    const markers: string[] | undefined = takesMarkers ? [] : undefined;
    const numbers = new Float64Array(rows);
    let uniform = true as boolean;
    await call.inSlices(rows, 4 * sliceCells, (begin, end) => {
      uniform &&= fillNumbers(cells, numbers, kind, begin, end, markers);
    });
    if (uniform && !markers?.length) return { kind, chunks: [numbers] };
    if (uniform && markers) {
      const texts = await encodeTexts(call, markers.length, (i) => markers[i] as string);
      return { kind, chunks: [numbers], markers: texts };
    }
  }
  return (
    (await asDictionary(call, name, cells, rows)) ??
    encodeTexts(call, rows, (row) => markedTextOf(cells[row], name, row))
  );
}
