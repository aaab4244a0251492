// Parquet's values in Arrow's layouts, so that one reader says what the types of both mean.

import type { DecodedArray, SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { Id, type Type } from '../../arrow/chunks.js';

export interface ArrowLayout {
  type: Type;
  buffersOf(values: DecodedArray): { values: ArrayBufferView; offsets?: Int32Array };
}

const asTheyAre = (type: Type): ArrowLayout => ({
  type,
  buffersOf: (values) => ({ values: values as ArrayBufferView }),
});

const booleans: ArrowLayout = {
  type: { typeId: Id.bool },
  buffersOf(values) {
    const bits = new Uint8Array(Math.ceil(values.length / 8));
    for (let i = 0; i < values.length; i++) if (values[i]) (bits[i >> 3] as number) |= 1 << (i & 7);
    return { values: bits };
  },
};

const texts: ArrowLayout = {
  type: { typeId: Id.utf8 },
  buffersOf(values) {
    const each = values as Uint8Array[];
    const offsets = new Int32Array(each.length + 1);
    each.forEach(({ length }, i) => (offsets[i + 1] = (offsets[i] as number) + length));
    const bytes = new Uint8Array(offsets[each.length] as number);
    each.forEach((text, i) => bytes.set(text, offsets[i]));
    return { values: bytes, offsets };
  },
};

const uuids: ArrowLayout = {
  type: texts.type,
  buffersOf(values) {
    const encoder = new TextEncoder();
    const textOf = (id: Uint8Array): string => DEFAULT_PARSERS.uuidFromBytes(id) as string;
    return texts.buffersOf((values as Uint8Array[]).map((id) => encoder.encode(textOf(id))));
  },
};

const halfFloats: ArrowLayout = {
  type: { typeId: Id.float, precision: 0 },
  buffersOf: (values) => ({
    values: Uint16Array.from(values as Uint8Array[], ([low = 0, high = 0]) => (high << 8) | low),
  }),
};

/** Spark's and Impala's timestamps: a Julian day above 64 bits of nanoseconds. */
const julianTimestamps: ArrowLayout = {
  type: { typeId: Id.timestamp, unit: 2 },
  buffersOf: (values) => ({
    values: BigInt64Array.from(
      values as bigint[],
      (time) => ((time >> 64n) - 2_440_588n) * 86_400_000_000n + BigInt.asIntN(64, time) / 1000n,
    ),
  }),
};

/** From big-endian bytes, as few as the writer chose, to little-endian ones of a fixed width. */
const wideDecimals = (type: Type, width: number): ArrowLayout => ({
  type: { ...type, bitWidth: 8 * width },
  buffersOf(values) {
    const bytes = new Uint8Array(width * values.length);
    (values as Uint8Array[]).forEach((digits, i) => {
      const sign = (digits[0] ?? 0) > 127 ? 255 : 0;
      for (let at = 0; at < width; at++)
        bytes[i * width + at] =
          at < digits.length ? (digits[digits.length - 1 - at] as number) : sign;
    });
    return { values: new BigUint64Array(bytes.buffer) };
  },
});

function unsigned(type: Type): ArrowLayout {
  const Unsigned = type.bitWidth === 64 ? BigUint64Array : Uint32Array;
  return {
    type: { ...type, signed: false },
    buffersOf(values) {
      const { buffer, byteOffset, length } = values as Int32Array<ArrayBuffer>;
      return { values: new Unsigned(buffer, byteOffset, length) };
    },
  };
}

/** A type's name and unit as older writers give them, such as TIMESTAMP_MICROS or UINT_32. */
function annotationOf({ logical_type: logical, converted_type: converted }: SchemaElement): string {
  if (logical?.type === 'INTEGER') return logical.isSigned ? 'INT' : 'UINT';
  if (logical && 'unit' in logical) return `${logical.type}_${logical.unit}`;
  return logical?.type ?? converted ?? '';
}

export const isMarkedAsText = (element: SchemaElement): boolean =>
  ['STRING', 'UTF8', 'ENUM'].includes(annotationOf(element));

/** How a flat column is laid out, or why it cannot be used. */
export function layoutOf(
  element: SchemaElement,
  bytesAreText: boolean,
): ArrowLayout | 'nested' | 'binary' {
  const [name, unitName = ''] = annotationOf(element).split('_');
  const unit = ['SECONDS', 'MILLIS', 'MICROS', 'NANOS'].indexOf(unitName);
  const { precision = 38, scale = 0 } =
    element.logical_type?.type === 'DECIMAL' ? element.logical_type : element;
  const decimal = { typeId: Id.decimal, precision, scale };
  switch (element.type) {
    case 'BOOLEAN':
      return booleans;
    case 'FLOAT':
    case 'DOUBLE':
      return asTheyAre({ typeId: Id.float, precision: element.type === 'FLOAT' ? 1 : 2 });
    case 'INT96':
      return julianTimestamps;
    case 'INT32':
    case 'INT64': {
      const bitWidth = element.type === 'INT32' ? 32 : 64;
      if (name === 'DECIMAL') return asTheyAre({ ...decimal, bitWidth });
      if (name === 'DATE') return asTheyAre({ typeId: Id.date, unit: 0 });
      if (name === 'TIME') return asTheyAre({ typeId: Id.time, unit, bitWidth });
      if (name === 'TIMESTAMP') return asTheyAre({ typeId: Id.timestamp, unit });
      const integer = { typeId: Id.int, bitWidth, signed: true };
      return name === 'UINT' ? unsigned(integer) : asTheyAre(integer);
    }
    default:
      if (name === 'DECIMAL') return wideDecimals(decimal, precision > 38 ? 32 : 16);
      if (name === 'FLOAT16') return halfFloats;
      if (name === 'UUID') return uuids;
      if (name === 'JSON' || name === 'BSON' || name === 'INTERVAL') return 'nested';
      return isMarkedAsText(element) || (bytesAreText && !name && element.type === 'BYTE_ARRAY')
        ? texts
        : 'binary';
  }
}
