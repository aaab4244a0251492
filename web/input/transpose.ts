// A table whose features are rows. Each of its columns is written as a line of CSV, and only that
// text is typed: a column of the original mixes the values of every feature.

import { InfogainError } from '../common/errors.js';
import type { Call } from '../runtime/call.js';
import { sliceCells, textOf } from './cells.js';
import { chunkBytes } from './file/bytes.js';
import { openCsv, type FileOptions } from './csv/dataset.js';
import type { CsvOptions } from './csv/options.js';
import { bareTable, csvLine } from './csv/writing.js';
import { everyColumn, type Dataset } from './dataset.js';
import { checkLimits } from './limits.js';

/** Cells that are out of the engine at once. */
const batchCells = 1 << 20;

/** How to read the original: every cell as its text, and nothing below the header left out. */
function asItStands(csv: CsvOptions): FileOptions {
  const { encoding, delimiter, sheet, skipRows, skipFooter = 0 } = csv;
  const verbatim = { header: true, unitsRow: false, missing: [], memoryBudget: Infinity };
  return { csv: { encoding, delimiter, sheet, skipRows, skipFooter, ...verbatim }, asText: true };
}

/** A line a column. The first column of text holds the features' names, so its line leads. */
async function linesOf(
  call: Call,
  dataset: Dataset,
  withNames: boolean,
): Promise<{ lines: Uint8Array[]; hasText: boolean }> {
  const { names, rows } = dataset;
  const encoder = new TextEncoder();
  const columns = await everyColumn(call, dataset);
  const lines: Uint8Array[] = [];
  let hasText = false;
  while (lines.length < columns.length) {
    const batch = columns.slice(lines.length, lines.length + Math.ceil(batchCells / rows));
    for (const vector of await dataset.values(batch)) {
      const [name, values] = [names[lines.length] as string, vector as unknown[]];
      const cells = await call.build(rows, sliceCells, (row) => textOf(values[row], name, row));
      const line = encoder.encode(csvLine(withNames ? [name, ...cells] : cells));
      const leads: boolean = !hasText && values.some((value) => typeof value === 'string');
      if (leads) lines.unshift(line);
      else lines.push(line);
      hasText ||= leads;
    }
    call.report({ phase: 'transposing', done: lines.length, total: columns.length });
  }
  return { lines, hasText };
}

/** The table that `open` gives, with its rows as columns. */
export async function transposedDataset(
  call: Call,
  open: (options: FileOptions) => Promise<Dataset>,
  options: FileOptions,
): Promise<Dataset> {
  const { csv = {} } = options;
  const original = await open(asItStands(csv));
  const { origin, names, rows } = original;
  if (original.sparse) {
    const message =
      "`transpose` would make a sparse matrix dense. Swap its `shape`, and 'csr' with 'csc'.";
    throw new InfogainError('invalid-option', message);
  }
  await checkLimits(call, { columns: rows });

  // A matrix has no names to become a column.
  const isNumbered = names.every((name, index) => name === `x${index}`);
  const { lines, hasText } = await linesOf(call, original, !isNumbered);
  // What was said of the original's columns does not hold for the new ones.
  const kept = call.warnings.filter(({ code, column }) => !column || code === 'skipped-column');
  call.warnings.splice(0, Infinity, ...kept);

  const header = csv.header ?? (hasText || !isNumbered);
  const dataset = await openCsv(call, chunkBytes(lines, true), {
    ...options,
    csv: { ...csv, ...bareTable, header },
  });
  return Object.assign(dataset, { origin });
}
