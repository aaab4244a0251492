import { InfogainError } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import { isArrowVector, readArrowVector } from './arrow/vector.js';
import { readCells } from './cells.js';
import type { RawColumn, Source } from './source.js';
import type { Kind, NumberArray, Vector } from './types.js';

export const isTypedArray = (
  value: unknown,
): value is NumberArray | BigInt64Array | BigUint64Array =>
  ArrayBuffer.isView(value) && 'length' in value;

export const isVector = (value: unknown): value is Vector =>
  isTypedArray(value) || Array.isArray(value) || isArrowVector(value);

export function readVector(
  call: Call,
  name: string,
  vector: Vector,
  rows: number,
  kind?: Kind,
): RawColumn | Promise<RawColumn> {
  if (isTypedArray(vector) && typeof vector[0] !== 'bigint')
    return { kind: 'numeric', chunks: [vector as NumberArray] };
  return isArrowVector(vector)
    ? readArrowVector(call, name, vector)
    : readCells(call, name, vector, rows, kind);
}

/** Named vectors. */
export function columnsSource(
  call: Call,
  names: readonly string[],
  vectors: readonly unknown[],
): Source {
  const rows = isVector(vectors[0]) ? vectors[0].length : 0;
  names.forEach((column, index) => {
    const vector = vectors[index];
    if (!isVector(vector)) {
      throw new InfogainError(
        'invalid-data',
        `Column ${quote(column)} must be an array or a typed array, not ${quote(vector)}.`,
        { column },
      );
    }
    if (vector.length !== rows) {
      const message = `The columns are of unequal length: ${quote(column)} has ${counted(vector.length, 'row')} and ${quote(names[0])} has ${counted(rows, 'row')}.`;
      throw new InfogainError('invalid-data', message, { column });
    }
  });
  return {
    names,
    rows,
    read: (index, kind) =>
      readVector(call, names[index] as string, vectors[index] as Vector, rows, kind),
    original: (index) => (isArrowVector(vectors[index]) ? undefined : (vectors[index] as Vector)),
  };
}
