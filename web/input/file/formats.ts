// The formats other than CSV.

import { InfogainError } from '../../common/errors.js';
import type { Call } from '../../runtime/call.js';
import type { FileOptions } from '../csv/dataset.js';
import { engineOptions } from '../csv/options.js';
import type { Dataset, Wanted } from '../dataset.js';
import { checkLimits } from '../limits.js';
import { NameIndex } from '../names.js';
import type { Source } from '../source.js';
import { SourceDataset } from '../source-dataset.js';
import type { FileFormat } from '../types.js';
import type { Bytes } from './bytes.js';
import { refuseFile } from './faults.js';

/** For the formats that are not read from start to end. */
async function blobOf(call: Call, bytes: Bytes): Promise<Blob> {
  if (bytes.blob) return bytes.blob;
  const blobs: Blob[] = [];
  for await (const { parts } of bytes.blocks(4 << 20)) {
    if (call.shouldYield) await call.yield();
    blobs.push(new Blob(parts as BlobPart[]));
  }
  return new Blob(blobs);
}

/** A column that was left out is an error for a call that names it. */
function refuseSkipped(call: Call, { target, features = [] }: FileOptions): void {
  const named = new Set([target, ...features]);
  for (const { code, message, column } of call.warnings)
    if (code === 'skipped-column' && named.has(column))
      throw new InfogainError('invalid-data', message, { column });
}

/** A file whose columns have types of their own. Those of `types` take their place. */
async function typedDataset(
  call: Call,
  format: FileFormat,
  source: Source,
  options: FileOptions,
): Promise<Dataset> {
  const { names, rows } = source;
  await checkLimits(call, { rows, columns: names.length });
  refuseSkipped(call, options);
  const { csv = {}, asText } = options;
  const hasOptions = !asText && (csv.missing ?? csv.alsoMissing ?? csv.decimal ?? csv.dateOrder);
  const cells = hasOptions ? engineOptions(csv).cells : undefined;

  const index = new NameIndex(names);
  const kinds = new Map(
    Object.entries(csv.types ?? {}).map(([name, kind]) => [index.find(name, '`types`'), kind]),
  );
  const declared = (wanted: readonly Wanted[]): readonly Wanted[] =>
    wanted.map((column) => ({ ...column, kind: column.kind ?? kinds.get(column.index) }));
  // A file's columns come back as they were read, as a CSV's do.
  const dataset = new SourceDataset(call, { ...source, original: () => undefined }, cells);
  return {
    names,
    rows,
    origin: { format },
    stream: (wanted, use, phase) => dataset.stream(declared(wanted), use, phase),
    load: (wanted) => dataset.load(declared(wanted)),
    values: (wanted) => dataset.values(declared(wanted)),
  };
}

export async function openFormat(
  call: Call,
  format: Exclude<FileFormat, 'csv'> | 'compound',
  bytes: Bytes,
  options: FileOptions,
): Promise<Dataset> {
  if (format === 'compound') {
    refuseFile(
      'This is an old Excel workbook (.xls), or one that is encrypted with a password. Save it as .xlsx without a password, or as CSV, and read that.',
    );
  }
  if (format === 'json') {
    const { jsonSource } = await import('./json.js');
    return typedDataset(
      call,
      format,
      await jsonSource(call, bytes, options.csv?.encoding),
      options,
    );
  }
  const blob = await blobOf(call, bytes);
  if (format === 'xlsx') return (await import('./xlsx.js')).sheetDataset(call, blob, options);
  const open =
    format === 'arrow'
      ? (await import('./arrow.js')).arrowSource
      : (await import('./parquet.js')).parquetSource;
  return typedDataset(call, format, await open(call, blob), options);
}
