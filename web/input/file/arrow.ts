// Arrow IPC, as a file (Feather) or a stream.

import { Column, CompressionType, setCompressionCodec, Type } from '@uwdata/flechette';
import type { DataType, Table } from '@uwdata/flechette';
import { decodeIPC } from '@uwdata/flechette/src/decode/decode-ipc.js';
import { createTable } from '@uwdata/flechette/src/decode/table-from-ipc.js';
import type { Call } from '../../runtime/call.js';
import { chunksOf, type Chunk } from '../arrow/chunks.js';
import { columnsSource } from '../columns.js';
import { bytesOfBlob } from './bytes.js';
import { checkUnique } from '../names.js';
import type { RawColumn, Source } from '../source.js';
import type { ArrowVector } from '../types.js';
import { checkExpansion, leaveOut, refuseDamaged } from './faults.js';
import { unpackLz4Frame } from './lz4-frame.js';
import { unpackZstd } from './zstd.js';

const file = 'Arrow file';

// This bundled copy of flechette would turn each dictionary into JavaScript values as it decodes,
// before its buffers are unpacked or its length is checked. Nothing here uses those values.
Column.prototype.cache = (): never[] => [];

const binaryTypes: number[] = [
  Type.Binary,
  Type.LargeBinary,
  Type.BinaryView,
  Type.FixedSizeBinary,
];

function faultOf(type: DataType): 'nested' | 'binary' | undefined {
  if (type.typeId === Type.Dictionary) return faultOf(type.dictionary);
  if (type.typeId === Type.RunEndEncoded) return faultOf(type.children[1].type);
  if ('children' in type || type.typeId === Type.Interval) return 'nested';
  return binaryTypes.includes(type.typeId) ? 'binary' : undefined;
}

/** A damaged length would otherwise be taken at its word, and its rows made. */
function checkLengths(vector: ArrowVector): void {
  for (const { length, values, offsets, dictionary } of chunksOf(vector)) {
    const bytes = (offsets ?? (values as Chunk['values'] | undefined))?.byteLength ?? Infinity;
    if (length > 8 * bytes) throw new Error('a column has more rows than values');
    if (dictionary) checkLengths(dictionary);
  }
}

/** flechette only makes views of its buffers, so they are unpacked afterwards, with pauses. */
async function readTable(call: Call, bytes: Uint8Array, isFile: boolean): Promise<Table> {
  const unpackings: (() => void)[] = [];
  let size = 0;
  const register = (
    type: Parameters<typeof setCompressionCodec>[0],
    unpack: (packed: Uint8Array, into: Uint8Array) => unknown,
  ): void =>
    setCompressionCodec(type, {
      encode: (plain) => plain,
      decode(packed, length) {
        checkExpansion(file, bytes.length, (size += length));
        const into = new Uint8Array(length);
        unpackings.push(() => unpack(packed, into));
        return into;
      },
    });

  register(CompressionType.LZ4_FRAME, unpackLz4Frame);
  register(CompressionType.ZSTD, unpackZstd);
  let table;
  try {
    const messages = decodeIPC(bytes);
    // A file's dictionaries hold for all its rows, wherever they stand. Polars writes them last.
    if (isFile) delete messages.dictsBeforeRecord;
    table = createTable(messages);
  } finally {
    // The codecs would keep the file in memory.
    for (const type of Object.values(CompressionType)) setCompressionCodec(type, null as never);
  }
  await call.inSlices(unpackings.length, 1, (index, done) => {
    unpackings[index]?.();
    call.report({ phase: 'unpacking', done, total: unpackings.length });
  });
  return table;
}

export async function arrowSource(call: Call, blob: Blob): Promise<Source> {
  const bytes = await bytesOfBlob(blob);
  call.report({ phase: 'reading', done: blob.size, total: blob.size });
  try {
    const textAt = (at: number): string => String.fromCharCode(...bytes.subarray(at).slice(0, 6));
    const isFile = textAt(0) === 'ARROW1';
    if (isFile && textAt(-6) !== 'ARROW1') throw new Error('it has no footer');
    const table = await readTable(call, bytes, isFile);
    const kept = table.schema.fields.flatMap(({ name, type }, index) => {
      const fault = faultOf(type);
      if (fault) leaveOut(call, name, fault);
      return fault ? [] : [{ name, vector: table.getChildAt(index) }];
    });
    const names = kept.map(({ name }) => name);
    checkUnique(names);
    const vectors = kept.map(({ vector }) => vector);
    vectors.forEach(checkLengths);
    const source = columnsSource(call, names, vectors);
    const read = async (index: number): Promise<RawColumn> => source.read(index);
    return { ...source, read: (index) => read(index).catch((cause) => refuseDamaged(file, cause)) };
  } catch (cause) {
    refuseDamaged(file, cause);
  }
}
