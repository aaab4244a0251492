// Columns of apache-arrow and flechette, read from their buffers. Neither is imported.

import { InfogainError } from '../../common/errors.js';
import { quote } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import { bitAt, chunksOf, Id, nullsOf, type Chunk, type Type } from './chunks.js';
import { exactIntegers, integers, numberReader, plain, type Reader } from './numbers.js';
import { encodeTexts, readCells, sliceCells } from '../cells.js';
import { checkUnique } from '../names.js';
import { joinChunks, type RawColumn, type RawText } from '../source.js';
import type { ArrowTable, ArrowVector, NumberArray } from '../types.js';

export function isArrowVector(value: unknown): value is ArrowVector {
  const vector = value as Partial<ArrowVector> | null | undefined;
  return typeof vector?.type?.typeId === 'number' && Array.isArray(vector.data);
}

export function isArrowTable(value: unknown): value is ArrowTable {
  const table = value as Partial<ArrowTable> | null | undefined;
  return typeof table?.getChildAt === 'function' && Array.isArray(table.schema?.fields);
}

export function arrowColumns(table: ArrowTable): [names: string[], vectors: unknown[]] {
  const names = table.schema.fields.map(({ name }) => name);
  checkUnique(names);
  return [names, names.map((_, index) => table.getChildAt(index))];
}

/** Fills an array from every chunk, with `missing` for the nulls. */
async function fill<Target extends NumberArray>(
  call: Call,
  chunks: Chunk[],
  target: Target,
  missing: number,
  reader: Reader,
): Promise<Target> {
  let start = 0;
  for (const chunk of chunks) {
    const [read, isNull, part] = [reader(chunk), nullsOf(chunk), target.subarray(start)];
    await call.inSlices(chunk.length, 4 * sliceCells, (begin, end) => {
      for (let row = begin; row < end; row++) part[row] = isNull?.(row) ? missing : read(row);
    });
    start += chunk.length;
  }
  return target;
}

async function readUtf8(call: Call, chunks: Chunk[], rows: number): Promise<RawText> {
  const offsetAt = ({ offsets }: Chunk, row: number): number => Number(offsets?.[row] ?? 0);
  // A null may have bytes of its own, so every row keeps its length and a code hides the nulls.
  const everyRow = chunks.map((chunk) => ({ ...chunk, validity: undefined }));
  const lengths = await fill(
    call,
    everyRow,
    new Uint32Array(rows),
    0,
    (chunk) => (row) => offsetAt(chunk, row + 1) - offsetAt(chunk, row),
  );
  const bytes = chunks.map(
    (chunk) =>
      chunk.values.subarray(offsetAt(chunk, 0), offsetAt(chunk, chunk.length)) as Uint8Array,
  );
  const text: RawText = { kind: 'text', bytes, lengths, joined: false };
  if (!chunks.some(({ validity }) => validity)) return text;
  return {
    ...text,
    codes: await fill(
      call,
      chunks,
      new Int32Array(rows),
      -1,
      ({ start }) =>
        (row) =>
          start + row,
    ),
  };
}

async function readDictionary(
  call: Call,
  name: string,
  type: Type,
  chunks: Chunk[],
  rows: number,
): Promise<RawColumn> {
  // Chunks may share a dictionary or each have their own. They are read as one, end to end.
  const starts = new Map<ArrowVector | undefined, number>();
  const entries = {
    type: type.dictionary as Type,
    length: 0,
    data: [] as unknown[],
    // For the types that only their library can read, such as Utf8View.
    *[Symbol.iterator](): Iterable<unknown> {
      for (const dictionary of starts.keys()) yield* dictionary as unknown as Iterable<unknown>;
    },
  };
  for (const { dictionary } of chunks) {
    if (!dictionary || starts.has(dictionary)) continue;
    starts.set(dictionary, entries.length);
    entries.length += dictionary.length;
    entries.data.push(...dictionary.data);
  }
  const codes = await fill(call, chunks, new Int32Array(rows), -1, (chunk) => {
    const [read, start] = [
      integers(type.indices?.bitWidth)(chunk),
      starts.get(chunk.dictionary) ?? 0,
    ];
    return (row) => start + read(row);
  });

  const values = await readArrowVector(call, name, entries);
  const lookUp = async <Target extends NumberArray>(
    target: Target,
    table: ArrayLike<number>,
    missing: number,
  ): Promise<Target> => {
    await call.inSlices(rows, 4 * sliceCells, (begin, end) => {
      for (let row = begin; row < end; row++) target[row] = table[codes[row] as number] ?? missing;
    });
    return target;
  };
  if (values.kind === 'text')
    return { ...values, codes: values.codes ? await lookUp(codes, values.codes, -1) : codes };
  const numbers = joinChunks(values.chunks);
  return { kind: values.kind, chunks: [await lookUp(new Float64Array(rows), numbers, NaN)] };
}

/** For the layouts that have no reader here: the library's own getter, a cell at a time. */
function readByCell(call: Call, name: string, vector: ArrowVector): Promise<RawColumn> {
  const cells =
    vector.data.length === 0
      ? []
      : Symbol.iterator in vector
        ? [...(vector as unknown as Iterable<unknown>)]
        : undefined;
  if (cells) return readCells(call, name, cells, vector.length);
  throw new InfogainError(
    'invalid-data',
    `Column ${quote(name)} is of an Arrow type that cannot be read. Cast it to text or numbers.`,
    { column: name },
  );
}

/** The cells as whole numbers, unless a decimal has a fraction. */
function wholeCells(type: Type, chunks: Chunk[]): (bigint | null)[] | undefined {
  const scale = type.scale ?? 0;
  const [factor, divisor] = [10n ** BigInt(Math.max(-scale, 0)), 10n ** BigInt(Math.max(scale, 0))];
  const cells: (bigint | null)[] = [];
  for (const chunk of chunks) {
    const [read, isNull] = [exactIntegers(type, chunk), nullsOf(chunk)];
    for (let row = 0; row < chunk.length; row++) {
      const value = isNull?.(row) ? null : read(row);
      if (value && value % divisor !== 0n) return undefined;
      cells.push(value && (value * factor) / divisor);
    }
  }
  return cells;
}

export async function readArrowVector(
  call: Call,
  name: string,
  vector: ArrowVector,
): Promise<RawColumn> {
  const type: Type = vector.type;
  const rows = vector.length;
  const chunks = chunksOf(vector);
  if (type.typeId === Id.dictionary) return readDictionary(call, name, type, chunks, rows);
  if (type.typeId === Id.utf8 || type.typeId === Id.largeUtf8) return readUtf8(call, chunks, rows);
  if (type.typeId === Id.bool) {
    const codes = await fill(
      call,
      chunks,
      new Int32Array(rows),
      -1,
      ({ values, firstBit }) =>
        (row) =>
          bitAt(values as Uint8Array, firstBit + row),
    );
    return { ...(await encodeTexts(call, 2, (code) => String(code === 1))), codes };
  }

  const numbers = numberReader(type);
  if (!numbers) return readByCell(call, name, vector);
  const { kind, reader } = numbers;
  if (reader === plain && !chunks.some(({ validity }) => validity)) {
    return {
      kind,
      chunks: chunks.map(({ values, length }) => values.subarray(0, length) as NumberArray),
    };
  }
  const values = await fill(call, chunks, new Float64Array(rows), NaN, reader);
  // Whole numbers that a double cannot hold are labels, as they are in a CSV.
  const overflows =
    (type.typeId === Id.decimal || (type.typeId === Id.int && type.bitWidth === 64)) &&
    values.some((value) => Math.abs(value) > Number.MAX_SAFE_INTEGER);
  const cells = overflows && wholeCells(type, chunks);
  return cells ? readCells(call, name, cells, rows) : { kind, chunks: [values] };
}
