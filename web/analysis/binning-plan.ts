// Has the engine bin some columns, each in its own way.

import { everyColumn, indicesOf, type Dataset, type Wanted } from '../input/dataset.js';
import { unpackFormats } from '../input/format.js';
import { kindOf } from '../input/types.js';
import type { Call, Later } from '../runtime/call.js';
import type {
  ColumnsRef,
  CompressedMatrix,
  CutRule,
  DiscretizedBatch,
  Listing,
} from '../runtime/operations.js';
import { columnModel, listingOf } from './column-model.js';
import type { ColumnModel } from './discretizer-model.js';
import { readings, type Reading } from './readings.js';

/** In the order of the engine's `Trend`. `true` is whichever way gains more. */
export const trends = [false, 'rising', 'falling', true] as const;

export type Monotone = (typeof trends)[number];

export interface PlannedColumn extends Wanted {
  cuts?: readonly number[] | undefined;
  readAs?: Reading | undefined;
  special?: readonly (string | number)[] | undefined;
  monotone?: Monotone | undefined;
  /** If its bins are made already. */
  saved?: ColumnModel;
}

export interface Plan {
  rule: Pick<CutRule, 'method' | 'bins' | 'minShare' | 'positive'>;
  columns: readonly PlannedColumn[];
  /** Sparse data is to come back as a sparse matrix, and not as each column's codes. */
  keepsSparse?: boolean;
}

export interface BinnedColumn {
  /** Its place in the data. */
  index: number;
  model: ColumnModel;
  /** Each row's place among the model's `outputsOf`. */
  codes: ArrayLike<number> | undefined;
}

export const plannedBy = (saved: ColumnModel, wanted: Wanted): PlannedColumn => ({
  ...wanted,
  cuts: saved.cuts,
  readAs: saved.readAs,
  special: saved.special,
  saved,
});

function listedOf({ special = [], saved }: PlannedColumn, keepsSparse: boolean): Listing {
  if (!saved?.values)
    return listingOf(
      special.map((value) => [value]),
      Number,
    );
  // A matrix is made in the engine, where an unseen label is either in a bin or missing.
  const unseen = saved.unseen?.index ?? -1;
  const isInBin = keepsSparse && unseen >= 0 && unseen < saved.values.length;
  return { ...listingOf(saved.values), otherBin: isInBin ? unseen : undefined };
}

/** The parts of a rule that have an item a column. One that no column needs is left out. */
function rulesOf(
  columns: readonly PlannedColumn[],
  { rule: { method }, keepsSparse = false }: Plan,
): Partial<CutRule> {
  const each = <Item>(
    isNeeded: (column: PlannedColumn) => unknown,
    item: (column: PlannedColumn) => Item,
  ): Item[] | undefined => (columns.some(isNeeded) ? columns.map(item) : undefined);
  return {
    cuts: each(
      () => ['custom', 'ranked', 'saved'].includes(method),
      ({ cuts = [] }) => cuts,
    ),
    trends: each(
      ({ monotone }) => monotone,
      ({ monotone = false }) => trends.indexOf(monotone),
    ),
    listed: each(
      ({ special, saved }) => special ?? saved?.values,
      (column) => listedOf(column, keepsSparse),
    ),
  };
}

/** Gives a batch's columns one by one, less those that got no bins. */
function* unpack(
  batch: DiscretizedBatch,
  planned: readonly PlannedColumn[],
  names: readonly string[],
): Iterable<BinnedColumn> {
  const { binCounts, intervals, listings, counts, codes } = batch;
  const formats = unpackFormats(batch.formats);
  const next = { column: 0, interval: 0, listing: 0, count: 0 };
  for (const [i, { index, readAs, special = [], saved }] of planned.entries()) {
    const binCount = binCounts[i] as number;
    if (binCount < 0) continue;
    const place = next.column++;
    if (saved) {
      yield { index, model: saved, codes: codes[place] };
      continue;
    }
    const kind = kindOf(batch.kinds[i]);
    const isCut = kind !== 'categorical' && !readAs;
    const [first, end] = [next.interval, (next.interval += isCut ? binCount - special.length : 0)];
    const counted = [next.count, (next.count += binCount + 1)] as const;
    const bins = isCut
      ? {
          cuts: intervals.cuts.subarray(first, end - 1),
          least: intervals.least.subarray(first, end),
          greatest: intervals.greatest.subarray(first, end),
        }
      : (listings[next.listing++] as Listing);
    const model = columnModel({
      name: names[index] as string,
      kind,
      readAs,
      format: formats[i],
      bins,
      special,
      counts: counts.rows.subarray(...counted),
      positives: counts.positives.subarray(...counted),
      woe: counts.woe.subarray(...counted),
      informationValue: batch.informationValues[place] as number,
    });
    yield { index, model, codes: codes[place] };
  }
}

export async function runPlan(
  call: Call,
  dataset: Dataset,
  plan: Plan,
): Promise<{ binned: BinnedColumn[]; matrix: CompressedMatrix | undefined }> {
  const sparse = dataset.sparse !== undefined && plan.keepsSparse === true;
  const whole = sparse && {
    matrix: {
      columns: await dataset.load(await everyColumn(call, dataset)),
      byRow: dataset.sparse === 'csr',
    },
    places: indicesOf(plan.columns),
  };
  const batches: [PlannedColumn[], Later<DiscretizedBatch>][] = [];
  const send = (columns: ColumnsRef, at: number): void => {
    const planned = plan.columns.slice(at, at + columns.count);
    const request = {
      columns,
      rule: { ...plan.rule, ...rulesOf(planned, { ...plan, keepsSparse: sparse }) },
      readings: Uint8Array.from(planned, ({ readAs }) => readings.indexOf(readAs as Reading) + 1),
      ...whole,
    };
    batches.push([planned, call.send('discretizeColumns', request)]);
  };
  await dataset.stream(plan.columns, send, 'discretizing');
  await call.flush();

  const binned: BinnedColumn[] = [];
  for (const [planned, { value }] of batches) {
    for (const column of unpack(value, planned, dataset.names)) {
      binned.push(column);
      if (call.shouldYield) await call.yield();
    }
  }
  return { binned, matrix: batches[0]?.[1].value.matrix };
}
