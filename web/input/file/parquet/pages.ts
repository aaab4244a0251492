// A column chunk, a page at a time. hyparquet's own loop over pages cannot pause, and makes a
// JavaScript value of every cell.

import type { ColumnMetaData, DataReader, DecodedArray, Encoding, SchemaElement } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage } from 'hyparquet/src/datapage.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { unpackZstd } from '../zstd.js';

export interface DictionaryPage {
  dictionary: Iterable<DecodedArray>;
}

/** It has `values` or, if those are in the dictionary, `indices`: one for each row that is not null. */
export interface DataPage {
  rows: number;
  /** 0 for each row that is null, if any is. */
  isDefined: Uint8Array | undefined;
  values?: Iterable<DecodedArray>;
  indices?: Int32Array;
}

const codecs = {
  ...compressors,
  ZSTD: (packed: Uint8Array, size: number) => unpackZstd(packed, new Uint8Array(size)),
};

/** A multiple of 8, so that booleans end on a byte. */
const sliceValues = 65536;

const readerOf = ({ buffer, byteOffset, length }: Uint8Array): DataReader => ({
  view: new DataView(buffer, byteOffset, length),
  offset: 0,
});

function* plainValues(
  bytes: Uint8Array,
  count: number,
  { type = 'INT32', type_length }: SchemaElement,
): Iterable<DecodedArray> {
  const reader = readerOf(bytes);
  for (let left = count; left > 0; left -= sliceValues) {
    const values = readPlain(reader, type, Math.min(left, sliceValues), type_length);
    if (reader.offset > bytes.length) throw new Error('values run past their page');
    yield values;
  }
}

function decode(
  bytes: Uint8Array,
  count: number,
  encoding: Encoding,
  element: SchemaElement,
): Pick<DataPage, 'values' | 'indices'> {
  if (encoding === 'PLAIN' || count === 0) return { values: plainValues(bytes, count, element) };
  if (encoding.endsWith('_DICTIONARY')) {
    const [indices, width] = [new Int32Array(count), bytes[0]];
    if (width) readRleBitPackedHybrid(readerOf(bytes.subarray(1)), width, indices, 0);
    return { indices };
  }
  if (encoding === 'RLE') {
    const booleans = new Uint8Array(count);
    readRleBitPackedHybrid(readerOf(bytes), 1, booleans);
    return { values: [booleans] };
  }
  // The levels have been read, so the rest is a page of a column that has none.
  const [header, decoder] = [
    { num_values: count, encoding },
    { type: element.type, element, schemaPath: [] },
  ] as unknown as [Parameters<typeof readDataPage>[1], Parameters<typeof readDataPage>[2]];
  return { values: [readDataPage(bytes, header, decoder).dataPage] };
}

/** The pages of a flat column's chunk. `onUnpack` is told each one's size before it is unpacked. */
export function* pagesOf(
  chunk: Uint8Array,
  { codec, num_values }: ColumnMetaData,
  element: SchemaElement,
  onUnpack: (size: number) => void,
): Iterable<DictionaryPage | DataPage> {
  const reader = readerOf(chunk);
  const unpack = (packed: Uint8Array, size: number): Uint8Array => {
    onUnpack(size);
    return size === 0 ? new Uint8Array(0) : decompressPage(packed, size, codec, codecs);
  };

  for (let rowsLeft = Number(num_values); rowsLeft > 0;) {
    const header = parquetHeader(reader);
    const { compressed_page_size: packedSize, uncompressed_page_size: size } = header;
    const packed = chunk.subarray(reader.offset, (reader.offset += packedSize));
    if (packed.length !== packedSize) throw new Error('a page runs past its column');
    const { dictionary_page_header: dictionary, data_page_header_v2: version2 } = header;
    if (dictionary)
      yield { dictionary: plainValues(unpack(packed, size), dictionary.num_values, element) };
    const data = header.data_page_header ?? version2;
    if (!data) continue;
    const rows = data.num_values;
    if (!(rows >= 0 && rows <= rowsLeft)) throw new Error('a page has too many rows');
    rowsLeft -= rows;

    // The levels say which rows are null. Version 2 packs only the values that follow them.
    let bytes = version2
      ? packed.subarray(version2.repetition_levels_byte_length)
      : unpack(packed, size);
    const levels = readerOf(bytes);
    const isDefined = new Uint8Array(element.repetition_type === 'REQUIRED' ? 0 : rows);
    if (element.repetition_type !== 'REQUIRED')
      readRleBitPackedHybrid(levels, 1, isDefined, version2?.definition_levels_byte_length);
    bytes = bytes.subarray(levels.offset);
    if (version2?.is_compressed) bytes = unpack(bytes, size - (packed.length - bytes.length));

    const hasNulls = isDefined.includes(0);
    let count = rows;
    if (hasNulls) for (let row = 0; row < rows; row++) count -= Number(isDefined[row] === 0);
    yield {
      rows,
      isDefined: hasNulls ? isDefined : undefined,
      ...decode(bytes, count, data.encoding, element),
    };
  }
}
