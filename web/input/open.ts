import { isRecord } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { quote, tagOf } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import { arqueroSource, isArqueroTable } from './arquero.js';
import { arrowColumns, isArrowTable } from './arrow/vector.js';
import { columnsSource } from './columns.js';
import type { FileOptions } from './csv/dataset.js';
import type { CsvOptions, LayoutOptions } from './csv/options.js';
import type { Dataset } from './dataset.js';
import { blobBytes, isBlob, isPath, pathAdvice, type Bytes } from './file/bytes.js';
import { openFile } from './file/open.js';
import { refuseForeignTable } from './foreign.js';
import { checkLimits } from './limits.js';
import { checkUnique } from './names.js';
import { isArrayLike, matrixSource, rowsSource } from './rows.js';
import type { Source } from './source.js';
import { SourceDataset } from './source-dataset.js';
import { isSparse, sparseDataset } from './sparse.js';
import { ResidentTable } from './table.js';
import { transposedDataset } from './transpose.js';
import type { Kind } from './types.js';

export interface OpenOptions extends LayoutOptions {
  /** The kinds of columns, in place of what would be inferred. It also lifts `identifier`. */
  types?: Readonly<Record<string, Kind>>;
  /** How to read `data` when it is a `Blob` or `File`. */
  csv?: CsvOptions;
}

function adviceOn(data: unknown): string {
  if (isPath(data)) return `\`readCsv\` does not take a path either. ${pathAdvice}`;
  if (typeof data === 'string' || ArrayBuffer.isView(data) || tagOf(data) === 'ArrayBuffer')
    return "Pass CSV text or a file's bytes through `readCsv` first.";
  if (tagOf(data) === 'Promise') return 'Is an `await` missing?';
  return 'It can be rows, columns, a matrix, an Arrow or Arquero table, a sparse matrix, a Blob or a Table.';
}

async function sourceOf(call: Call, data: unknown): Promise<Source> {
  if (Array.isArray(data)) {
    await checkLimits(call, {
      rows: data.length,
      columns: isArrayLike(data[0]) ? data[0].length : 0,
    });
    return isArrayLike(data[0]) ? matrixSource(call, data) : rowsSource(call, data);
  }
  if (isArrowTable(data)) return columnsSource(call, ...arrowColumns(data));
  if (isArqueroTable(data)) return arqueroSource(call, data);
  if (tagOf(data) === 'Map') {
    const map = data as Map<unknown, unknown>;
    const names = Array.from(map.keys(), String);
    checkUnique(names);
    return columnsSource(call, names, [...map.values()]);
  }
  if (!isRecord(data))
    throw new InfogainError('invalid-data', `The data cannot be ${quote(data)}. ${adviceOn(data)}`);
  const names = Object.keys(data);
  // On a wide table `Object.values` would take as long again as the keys.
  const vectors = names.map((name) => data[name]);
  refuseForeignTable(data, vectors);
  return columnsSource(call, names, vectors);
}

async function datasetOf(call: Call, data: unknown, options: FileOptions): Promise<Dataset> {
  if (isBlob(data)) return openFile(call, blobBytes(data), options);
  if (data instanceof ResidentTable) return data.datasetFor(call);
  if (isSparse(data)) return sparseDataset(call, data);
  const source = await sourceOf(call, data);
  await checkLimits(call, { rows: source.rows, columns: source.names.length });
  return new SourceDataset(call, source);
}

function withCells(dataset: Dataset): Dataset {
  if (dataset.rows === 0) throw new InfogainError('no-rows', 'The data has no rows.');
  if (dataset.names.length === 0)
    throw new InfogainError('no-features', 'The data has no columns.');
  return dataset;
}

/** `sheet` and `transpose` join the reading options here, and overrule those that are there. */
function openWith(
  call: Call,
  options: OpenOptions,
  open: (options: FileOptions) => Promise<Dataset>,
): Promise<Dataset> {
  const { csv, sheet = csv?.sheet, transpose = csv?.transpose } = options;
  const settled = { ...options, csv: { ...csv, sheet } };
  const openChecked = (how: FileOptions): Promise<Dataset> => open(how).then(withCells);
  return transpose
    ? transposedDataset(call, openChecked, settled).then(withCells)
    : openChecked(settled);
}

/** The one way in, for every form of data and every function. */
export const openDataset = (
  call: Call,
  data: unknown,
  options: OpenOptions & Pick<FileOptions, 'saved' | 'features'>,
): Promise<Dataset> => openWith(call, options, (how) => datasetOf(call, data, how));

/** The same, for a file that came as text, bytes or a stream. */
export const openBytes = (call: Call, bytes: Bytes, options: OpenOptions): Promise<Dataset> =>
  openWith(call, options, (how) => openFile(call, bytes, how));
