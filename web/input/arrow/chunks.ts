// The one place that knows how apache-arrow and flechette differ.

import type { ArrowVector, NumberArray } from '../types.js';

/** The `typeId`s of the Arrow format. */
export const Id = {
  dictionary: -1,
  null: 1,
  int: 2,
  float: 3,
  utf8: 5,
  bool: 6,
  decimal: 7,
  date: 8,
  time: 9,
  timestamp: 10,
  duration: 18,
  largeUtf8: 20,
} as const;

export interface Type {
  typeId: number;
  bitWidth?: number;
  /** apache-arrow's name */
  isSigned?: boolean;
  /** flechette's name */
  signed?: boolean;
  precision?: number;
  scale?: number;
  unit?: number;
  dictionary?: Type;
  indices?: Type;
}

/** A run of an Arrow column's rows. */
export interface Chunk {
  /** Its first row in the column. */
  start: number;
  length: number;
  values: NumberArray | BigInt64Array | BigUint64Array;
  offsets: Int32Array | BigInt64Array | undefined;
  /** A bit a row, if any row is null. */
  validity: Uint8Array | undefined;
  /** Slicing moves the start of every buffer but those of bits. */
  firstBit: number;
  dictionary: ArrowVector | undefined;
}

/** apache-arrow's `Data`, or flechette's `Batch`. */
interface LibraryChunk extends Pick<Chunk, 'length' | 'values'> {
  nullCount: number;
  offset?: number;
  nullBitmap?: Uint8Array;
  validity?: Uint8Array;
  valueOffsets?: Chunk['offsets'];
  offsets?: Chunk['offsets'];
  dictionary?: ArrowVector;
}

export function chunksOf(vector: ArrowVector): Chunk[] {
  let end = 0;
  return (vector.data as LibraryChunk[])
    .filter(({ length }) => length > 0)
    .map((chunk) => ({
      start: (end += chunk.length) - chunk.length,
      length: chunk.length,
      values: chunk.values,
      offsets: chunk.valueOffsets ?? chunk.offsets,
      validity: chunk.nullCount > 0 ? (chunk.nullBitmap ?? chunk.validity) : undefined,
      firstBit: chunk.offset ?? 0,
      dictionary: chunk.dictionary,
    }));
}

export const bitAt = (bits: Uint8Array, index: number): number =>
  ((bits[index >> 3] as number) >> (index & 7)) & 1;

/** Tells whether a row of the chunk is null, if any is. */
export function nullsOf({ validity, firstBit }: Chunk): ((row: number) => boolean) | undefined {
  return validity && ((row): boolean => bitAt(validity, firstBit + row) === 0);
}
