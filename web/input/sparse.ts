import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { counted, quote, tagOf } from '../common/wording.js';
import { EngineBuffer } from '../runtime/buffers.js';
import type { Call } from '../runtime/call.js';
import { sliceCells } from './cells.js';
import { numberedNames, type Dataset } from './dataset.js';
import { heldDataset } from './held-dataset.js';
import { checkLimits } from './limits.js';
import { checkUnique } from './names.js';
import { aligned, copyInto } from './parcel.js';
import { isArrayLike } from './rows.js';
import type { NumberArray, SparseMatrix } from './types.js';

/** No column is a string, so a `format` that is one marks a matrix. */
export const isSparse = (data: unknown): data is SparseMatrix =>
  // A Table has a `format` too.
  isRecord(data) && typeof data.format === 'string' && typeof data.toColumns !== 'function';

function refuse(fault: string): never {
  throw new InfogainError('invalid-data', `The sparse matrix is malformed: ${fault}.`);
}

/** Checks what can be seen without reading the entries. */
function checkSparse(matrix: SparseMatrix): void {
  const { format, shape, names } = matrix as Record<keyof SparseMatrix, unknown>;
  if (format !== 'csc' && format !== 'csr')
    refuse(`\`format\` must be "csc" or "csr", not ${quote(format)}`);
  if (
    !isArrayLike(shape) ||
    shape.length !== 2 ||
    !Array.from(shape).every((size) => Number.isSafeInteger(size) && (size as number) >= 0)
  ) {
    refuse('`shape` must be two whole numbers, the rows and the columns');
  }
  for (const name of ['indptr', 'indices', 'data'] as const) {
    if (!isArrayLike(matrix[name]))
      refuse(`\`${name}\` must be an array or a typed array, not ${quote(matrix[name])}`);
  }
  if (names === undefined) return;
  if (
    !Array.isArray(names) ||
    names.length !== shape[1] ||
    names.some((name) => typeof name !== 'string')
  ) {
    refuse(`\`names\` must be ${counted(shape[1] as number, 'string')}, one a column`);
  }
}

async function write(
  call: Call,
  name: string,
  source: ArrayLike<unknown>,
  target: Int32Array | Float64Array,
): Promise<void> {
  const isIndex = target.BYTES_PER_ELEMENT === 4;
  const fitsAsItIs = isIndex ? /^(Int|Uint)\d+Array$/ : /^(Int|Uint|Float)\d+Array$/;
  if (fitsAsItIs.test(tagOf(source))) return copyInto(call, target, 0, source as NumberArray);
  await call.inSlices(target.length, 4 * sliceCells, (begin, end) => {
    for (let i = begin; i < end; i++) {
      const cell = source[i];
      const number = typeof cell === 'bigint' ? Number(cell) : (cell ?? NaN);
      if (typeof number !== 'number' || (isIndex && (number | 0) !== number)) {
        refuse(
          `\`${name}\` holds ${quote(cell)} at index ${i}, which is not ${isIndex ? 'an index' : 'a number'}`,
        );
      }
      target[i] = number;
    }
  });
}

async function namesOf(call: Call, { names, shape }: SparseMatrix): Promise<readonly string[]> {
  if (!names) return numberedNames(call, shape[1]);
  const seen = new Set<string>();
  await call.inSlices(names.length, sliceCells, (begin, end) =>
    checkUnique(names.slice(begin, end), seen),
  );
  return names;
}

/** Copies the matrix to the engine, which checks the rest of it and keeps it sparse. */
export async function sparseDataset(call: Call, matrix: SparseMatrix): Promise<Dataset> {
  checkSparse(matrix);
  const [rows, columns] = [matrix.shape[0], matrix.shape[1]];
  await checkLimits(call, { rows, columns });

  const data = { at: 0, length: matrix.data.length };
  const indices = { at: 8 * data.length, length: matrix.indices.length };
  const indptr = { at: indices.at + aligned(4 * indices.length), length: matrix.indptr.length };
  const size = indptr.at + aligned(4 * indptr.length);
  const buffer = new EngineBuffer(call);
  const { buffer: memory, byteOffset } = await buffer.open(size);
  await write(call, 'data', matrix.data, new Float64Array(memory, byteOffset, data.length));
  await write(
    call,
    'indices',
    matrix.indices,
    new Int32Array(memory, byteOffset + indices.at, indices.length),
  );
  await write(
    call,
    'indptr',
    matrix.indptr,
    new Int32Array(memory, byteOffset + indptr.at, indptr.length),
  );

  call.holdColumns(columns);
  call.send('storeSparse', {
    buffer: buffer.reference(size),
    byRow: matrix.format === 'csr',
    rows,
    columns,
    data,
    indices,
    indptr,
  });
  void call.flush();
  const names = await namesOf(call, matrix);
  return { ...heldDataset(call, call.session, names, rows), sparse: matrix.format };
}
