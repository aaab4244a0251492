// From the bytes of Arrow's numeric and temporal types to doubles.

import { millisecondsADay } from '../../common/time.js';
import type { RawNumbers } from '../source.js';
import { Id, type Chunk, type Type } from './chunks.js';

/** Reads the values of a chunk, by row within it. */
export type Reader = (chunk: Chunk) => (row: number) => number;

/** Signed or unsigned integers of `words` 32-bit words each, without making a BigInt of any. */
const wideIntegers =
  (words: number, signed: boolean): Reader =>
  ({ values }) => {
    const parts = new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
    return (row) => {
      const top = parts[(row + 1) * words - 1] as number;
      let value = signed ? top : top >>> 0;
      for (let word = words - 2; word >= 0; word--)
        value = value * 2 ** 32 + ((parts[row * words + word] as number) >>> 0);
      return value;
    };
  };

export const plain: Reader =
  ({ values }) =>
  (row) =>
    values[row] as number;

export const integers = (bitWidth: number | undefined, signed = true): Reader =>
  bitWidth === 64 ? wideIntegers(2, signed) : plain;

const halfFloats: Reader =
  ({ values }) =>
  (row) => {
    const bits = values[row] as number;
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    const magnitude =
      exponent === 31
        ? fraction
          ? NaN
          : Infinity
        : exponent
          ? (1 + fraction) * 2 ** (exponent - 15)
          : fraction * 2 ** -14;
    return bits >> 15 ? -magnitude : magnitude;
  };

/** Dividing by an exact power of ten gives the double that the decimal's text would. */
const scaled =
  (reader: Reader, powerOfTen: number): Reader =>
  (chunk) => {
    const [read, factor] = [reader(chunk), Number(`1e${Math.abs(powerOfTen)}`)];
    return powerOfTen < 0
      ? (row): number => read(row) / factor
      : (row): number => read(row) * factor;
  };

/** Nanoseconds are past 2^53, so the upper word is divided apart, and whole milliseconds stay whole. */
const fromNanoseconds: Reader = ({ values }) => {
  const words = new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
  return (row) => {
    const [low, high] = [(words[2 * row] as number) >>> 0, words[2 * row + 1] as number];
    const quotient = Math.trunc(high / 1e6);
    return quotient * 2 ** 32 + ((high - quotient * 1e6) * 2 ** 32 + low) / 1e6;
  };
};

/** The whole numbers that a chunk of 64-bit integers or of decimals stores, before any scale. */
export function exactIntegers(type: Type, { values }: Chunk): (row: number) => bigint {
  if (type.typeId === Id.int) return (row) => values[row] as bigint;
  const bits = type.bitWidth ?? 128;
  const parts = new Uint32Array(values.buffer, values.byteOffset, values.byteLength / 4);
  return (row) => {
    let value = 0n;
    for (let word = ((row + 1) * bits) / 32 - 1; word >= (row * bits) / 32; word--)
      value = (value << 32n) | BigInt(parts[word] as number);
    return BigInt.asIntN(bits, value);
  };
}

/** One division is exact only while a double holds both of its terms. Beyond that, text is. */
const decimals =
  (type: Type): Reader =>
  (chunk) => {
    const scale = type.scale ?? 0;
    const digitsAt = wideIntegers((type.bitWidth ?? 128) / 32, true)(chunk);
    const exactAt = exactIntegers(type, chunk);
    const divisor = scale >= 0 && scale <= 22 ? Number(`1e${scale}`) : undefined;
    return (row) => {
      const digits = digitsAt(row);
      return divisor && Number.isSafeInteger(digits)
        ? digits / divisor
        : Number(`${exactAt(row)}e${-scale}`);
    };
  };

export function numberReader(type: Type): { kind: RawNumbers['kind']; reader: Reader } | undefined {
  const unit = type.unit ?? 0;
  switch (type.typeId) {
    case Id.null:
      return { kind: 'numeric', reader: () => () => NaN };
    case Id.int:
      return { kind: 'numeric', reader: integers(type.bitWidth, type.isSigned ?? type.signed) };
    case Id.float:
      return { kind: 'numeric', reader: type.precision === 0 ? halfFloats : plain };
    case Id.decimal:
      return { kind: 'numeric', reader: decimals(type) };
    case Id.time:
    case Id.duration:
      return { kind: 'numeric', reader: integers(type.bitWidth ?? 64) };
    case Id.date:
      return {
        kind: 'date',
        reader:
          unit === 0
            ? (chunk) => (row) => (chunk.values[row] as number) * millisecondsADay
            : integers(64),
      };
    case Id.timestamp:
      return {
        kind: 'date',
        reader: unit === 3 ? fromNanoseconds : scaled(integers(64), 3 - 3 * unit),
      };
    default:
      return undefined;
  }
}
