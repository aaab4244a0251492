import type { Kind, NumberArray, Vector } from './types.js';

/** Numbers in one or more pieces. NaN is missing, and a date is milliseconds since 1970. */
export interface RawNumbers {
  kind: 'numeric' | 'date';
  chunks: readonly NumberArray[];
  /** The texts, such as 'NA', that stood where some of them are missing. */
  markers?: RawText;
}

/** Text, for the engine to type as it does the cells of a CSV. Empty text is missing. */
export interface RawText {
  kind: 'text';
  /** UTF-8, in one or more pieces. */
  bytes: readonly Uint8Array[];
  /** Of each text: in bytes or, if `joined`, in UTF-16 units, with a byte between two texts. */
  lengths: Uint32Array;
  joined: boolean;
  /** Each row's place among the texts, or -1. Without them there is a text a row. */
  codes?: Int32Array;
}

export type RawColumn = RawNumbers | RawText;

export const textsOf = (column: RawColumn): RawText | undefined =>
  column.kind === 'text' ? column : column.markers;

export const totalLength = (chunks: readonly NumberArray[]): number =>
  chunks.reduce((sum, chunk) => sum + chunk.length, 0);

/** The chunks as one array. A single chunk is not copied. */
export function joinChunks(chunks: readonly NumberArray[]): NumberArray {
  if (chunks.length === 1) return chunks[0] as NumberArray;
  const all = new Float64Array(totalLength(chunks));
  let start = 0;
  for (const chunk of chunks) {
    all.set(chunk, start);
    start += chunk.length;
  }
  return all;
}

/** A table in JavaScript's memory. Each data form has an adapter that gives one. */
export interface Source {
  readonly names: readonly string[];
  readonly rows: number;
  /** `kind` is the one that the column is declared to have, if any. */
  read(index: number, kind?: Kind): RawColumn | Promise<RawColumn>;
  /** The column as the user gave it, if that was as an array. */
  original(index: number): Vector | undefined;
}
