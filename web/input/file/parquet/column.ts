import type { ColumnMetaData, DecodedArray, SchemaElement } from 'hyparquet';
import type { Call } from '../../../runtime/call.js';
import { readArrowVector } from '../../arrow/vector.js';
import { pickRows } from '../../pick.js';
import type { RawColumn } from '../../source.js';
import type { ArrowLayout } from './as-arrow.js';
import { pagesOf, type DataPage } from './pages.js';

export interface FlatColumn {
  element: SchemaElement;
  layout: ArrowLayout;
}

/** A column's part of one row group. */
export interface ColumnChunk {
  bytes: Uint8Array;
  metadata: ColumnMetaData;
}

/** A stretch of a column's values. */
interface Stretch {
  start: number;
  length: number;
}

function placeRows(places: Int32Array, page: DataPage, { start, length }: Stretch): void {
  const { rows, isDefined, indices } = page;
  for (let row = 0, next = 0; row < rows; row++) {
    if (isDefined?.[row] === 0) {
      places[row] = -1;
      continue;
    }
    const index = indices ? (indices[next++] as number) : next++;
    if (index >>> 0 >= length) throw new Error('a page names a value that it lacks');
    places[row] = start + index;
  }
}

/**
 * Gathers the values of every dictionary and every plain page, end to end, and each row's place
 * among them. So a repeated label is never copied, and the column is typed as a whole.
 */
export async function readColumn(
  call: Call,
  { element, layout }: FlatColumn,
  chunks: readonly ColumnChunk[],
  rows: number,
  onUnpack: (size: number) => void,
): Promise<RawColumn> {
  const values = { type: layout.type, length: 0, data: [] as object[] };
  const add = async (slices: Iterable<DecodedArray>): Promise<Stretch> => {
    const start = values.length;
    for (const slice of slices) {
      if (call.shouldYield) await call.yield();
      values.data.push({ length: slice.length, nullCount: 0, ...layout.buffersOf(slice) });
      values.length += slice.length;
    }
    return { start, length: values.length - start };
  };

  const places = new Int32Array(rows);
  let [row, isInOrder] = [0, true];
  for (const { bytes, metadata } of chunks) {
    let dictionary: Stretch = { start: 0, length: 0 };
    for (const page of pagesOf(bytes, metadata, element, onUnpack)) {
      if (call.shouldYield) await call.yield();
      if ('dictionary' in page) {
        dictionary = await add(page.dictionary);
        isInOrder = false;
      } else {
        placeRows(places.subarray(row), page, page.values ? await add(page.values) : dictionary);
        row += page.rows;
        isInOrder &&= !page.isDefined;
      }
    }
  }
  const column = await readArrowVector(call, element.name, values);
  return isInOrder ? column : pickRows(call, column, places);
}
