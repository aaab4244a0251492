// What a fit learns about the columns that it selected, and the matrix that comes of that.

import { Analysis } from '../analysis/analysis.js';
import { parseFormula } from '../analysis/formula.js';
import { vectorTargetName } from '../analysis/roles.js';
import { InfogainError } from '../common/errors.js';
import type { SavedColumn } from '../input/format.js';
import { byName } from '../input/names.js';
import { isArrayLike } from '../input/rows.js';
import { describeColumns, openForModel } from '../input/saved-columns.js';
import { Call } from '../runtime/call.js';
import type { SelectorEntry } from './choose.js';
import { encode, fitEncoding, type ColumnEncoding, type EncodedColumn } from './encoding.js';
import type { SelectorOptions } from './options.js';
import { checkWidth, ofRows, selectedRole, type Projection } from './project.js';

export interface FittedColumns extends Projection {
  /** For each of `selected`, unless the selector was saved without it. */
  encoding?: ColumnEncoding[] | undefined;
}

const isRowObjects = (data: unknown, { transpose, csv }: SelectorOptions): data is object[] =>
  Array.isArray(data) && !isArrayLike(data[0]) && !(transpose ?? csv?.transpose);

/** How the selected columns of the training data are read, and how they become numbers. */
export async function fitColumns(
  data: unknown,
  entries: readonly SelectorEntry[],
  options: SelectorOptions,
): Promise<FittedColumns> {
  const selected = entries.map(({ attribute }) => attribute);
  if (selected.length === 0) return { selected, columns: [], encoding: [] };
  const { csv, sheet, transpose, threads, signal, formula, types = {} } = options;
  const target = formula === undefined ? options.target : parseFormula(formula).target;
  const used = typeof target === 'string' ? [...selected, target] : selected;
  // Picking a few keys is far quicker than turning all of them into columns again.
  const narrowed = isRowObjects(data, options)
    ? await Call.run({ signal }, (call) => ofRows(call, data, { selected: used }))
    : data;
  const names = new Set(
    (typeof target === 'string' ? used : [...used, vectorTargetName]).map((name) =>
      name.normalize(),
    ),
  );
  const declared = Object.fromEntries(
    Object.entries(types).filter(([name]) => names.has(name.normalize())),
  );
  const reading = {
    csv,
    sheet,
    transpose,
    threads,
    signal,
    target,
    features: selected,
    types: declared,
  };
  return Analysis.run(narrowed, reading, async (analysis) => {
    const columns = await describeColumns(analysis.call, analysis.dataset, analysis.features);
    const encoding = await fitEncoding(
      analysis,
      columns,
      entries.map(({ readAs }) => readAs),
    );
    return { selected, columns, encoding };
  });
}

export function encodedColumns({ selected, columns, encoding }: FittedColumns): EncodedColumn[] {
  if (!columns || !encoding)
    throw new InfogainError(
      'invalid-model',
      'The selector was saved without the encoding that a matrix needs. Fit it again.',
    );
  return selected.map((name, i) => ({
    name,
    ...(columns[i] as SavedColumn),
    encoding: encoding[i] as ColumnEncoding,
  }));
}

/** The selected columns of any data, as rows of finite numbers. */
export async function toMatrix(
  call: Call,
  data: unknown,
  fit: FittedColumns,
  options: SelectorOptions,
): Promise<number[][]> {
  const encoded = encodedColumns(fit);
  const { selected } = fit;
  const { csv, sheet, transpose } = options;
  if (!(transpose ?? csv?.transpose)) checkWidth(data, fit);
  if (isRowObjects(data, options)) {
    if (data.length === 0 || selected.length === 0) return data.map(() => []);
    // Keys that rows may lack, as in `transform`, are missing values.
    const rows = await ofRows(call, data, fit);
    rows[0] = {
      ...byName(
        selected,
        selected.map(() => null),
      ),
      ...rows[0],
    };
    data = rows;
  }
  const saved = new Map(encoded.map(({ name, kind, format }) => [name, { kind, format }]));
  const { dataset, columns } = await openForModel(
    call,
    data,
    { csv, sheet, transpose, features: selected },
    saved,
    selectedRole,
  );
  return encode(call, dataset, columns, encoded);
}
