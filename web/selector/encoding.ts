// The selected columns as numbers that a model can take.

import type { Analysis } from '../analysis/analysis.js';
import { plannedBy, runPlan } from '../analysis/binning-plan.js';
import { checkColumn, type ColumnModel } from '../analysis/discretizer-model.js';
import type { Reading } from '../analysis/readings.js';
import { isRecord } from '../common/checks.js';
import { millisecondsADay } from '../common/time.js';
import { sliceCells } from '../input/cells.js';
import type { Dataset, Wanted } from '../input/dataset.js';
import type { SavedColumn } from '../input/format.js';
import type { Call } from '../runtime/call.js';

/** A number stays one. These stand in for a missing one, and for the infinities. */
export type NumberEncoding = Record<'median' | 'least' | 'greatest', number>;

/** Labels become a 0 or 1 for each bin. */
export interface LabelEncoding {
  bins: ColumnModel;
}

export type ColumnEncoding = NumberEncoding | LabelEncoding;

/** More labels than this are merged by what they say of the target. It leaves room for 24 hours. */
const mostLabels = 32;

/** `readings` and `saved` have an item for each of the analysis's features. */
export async function fitEncoding(
  analysis: Analysis,
  saved: readonly SavedColumn[],
  readings: readonly (Reading | undefined)[],
): Promise<ColumnEncoding[]> {
  const { call, dataset, features } = analysis;
  const planned = features.map((feature, i) => ({ ...feature, readAs: readings[i] }));
  const isLabels = (_: unknown, i: number): boolean =>
    saved[i]?.kind === 'categorical' || readings[i] !== undefined;
  const [labels, numbers] = [
    planned.filter(isLabels),
    planned.filter((column, i) => !isLabels(column, i)),
  ];

  const standIns: { value: NumberEncoding[] }[] = [];
  if (numbers.length > 0)
    await dataset.stream(numbers, (columns) => standIns.push(call.send('findStandIns', columns)));
  if (labels.length > 0) await analysis.setTarget();
  await call.flush();
  const ofNumbers = standIns.flatMap(({ value }) => value).values();
  if (labels.length === 0) return [...ofNumbers];

  const { binned } = await runPlan(call, dataset, {
    rule: { method: 'ranked', bins: mostLabels, minShare: 0.01 },
    columns: labels,
  });
  const ofLabels = binned
    .map(({ model: { counts, format, missing, ...bins } }) => ({ bins }))
    .values();
  return planned.map(
    (column, i) => (isLabels(column, i) ? ofLabels : ofNumbers).next().value as ColumnEncoding,
  );
}

export function checkEncoding(encoding: unknown, place: number): ColumnEncoding {
  const { bins, median, least, greatest } = isRecord(encoding)
    ? encoding
    : ({} as Record<string, unknown>);
  if (isRecord(bins) && bins.values) return { bins: checkColumn(bins, place) };
  if ([median, least, greatest].every(Number.isFinite))
    return { median, least, greatest } as NumberEncoding;
  throw new Error(
    `\`encoding[${place}]\` needs \`bins\` with \`values\`, or a finite \`median\`, \`least\` and \`greatest\`.`,
  );
}

/** One selected column, and all that says how to encode it. */
export interface EncodedColumn extends SavedColumn {
  name: string;
  encoding: ColumnEncoding;
}

/** A column gets one more if it had gaps in training, which says whether it is missing. */
export function encodedNames({ name, format, encoding }: EncodedColumn): string[] {
  const own = 'bins' in encoding ? encoding.bins.labels.map((label) => `${name}=${label}`) : [name];
  return format.gaps ? [...own, `${name} is missing`] : own;
}

/** Writes a row's cells of one column into its row of the matrix, which is 0 to begin with. */
type Writer = (row: number, cells: number[], at: number) => void;

function numberWriter(
  { kind, format }: EncodedColumn,
  standIns: NumberEncoding,
  values: Float64Array,
): Writer {
  const unit = kind === 'date' ? millisecondsADay : 1;
  return (row, cells, at) => {
    const value = values[row] as number;
    const standIn = Number.isNaN(value)
      ? standIns.median
      : value > 0
        ? standIns.greatest
        : standIns.least;
    cells[at] = (Number.isFinite(value) ? value : standIn) / unit;
    if (format.gaps && Number.isNaN(value)) cells[at + 1] = 1;
  };
}

function labelWriter(
  { format }: EncodedColumn,
  { labels, unseen }: ColumnModel,
  codes: ArrayLike<number>,
): Writer {
  const unseenBin =
    unseen && unseen.index >= 0 && unseen.index < labels.length ? unseen.index : undefined;
  const places = [...labels.keys(), format.gaps ? labels.length : undefined, unseenBin];
  return (row, cells, at) => {
    const place = places[codes[row] as number];
    if (place !== undefined) cells[at + place] = 1;
  };
}

/** `wanted` says where each column is in the data. */
export async function encode(
  call: Call,
  dataset: Dataset,
  wanted: readonly Wanted[],
  columns: readonly EncodedColumn[],
): Promise<number[][]> {
  const labels = columns.flatMap(({ encoding }, i) =>
    'bins' in encoding ? [plannedBy(encoding.bins, wanted[i] as Wanted)] : [],
  );
  const numbers = wanted.filter((_, i) => !('bins' in (columns[i] as EncodedColumn).encoding));
  const binned =
    labels.length > 0
      ? (await runPlan(call, dataset, { rule: { method: 'saved' }, columns: labels })).binned
      : [];
  const exported =
    numbers.length > 0
      ? await call.ask('exportColumns', { columns: await dataset.load(numbers) })
      : [];

  const next = { label: 0, number: 0, cell: 0 };
  const writers = columns.map((column): [Writer, number] => {
    const { encoding } = column;
    const at = next.cell;
    next.cell += encodedNames(column).length;
    if ('bins' in encoding)
      return [labelWriter(column, encoding.bins, binned[next.label++]?.codes ?? []), at];
    return [
      numberWriter(
        column,
        encoding,
        (exported[next.number++]?.cells as { values: Float64Array }).values,
      ),
      at,
    ];
  });
  const zeros = Array.from({ length: next.cell }, () => 0);
  return call.build(dataset.rows, Math.ceil(sliceCells / (4 * zeros.length + 4)), (row) => {
    const cells = zeros.slice();
    for (const [write, at] of writers) write(row, cells, at);
    return cells;
  });
}
