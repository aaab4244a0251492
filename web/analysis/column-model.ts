// From the engine's bins to a column of a model.

import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import type { ColumnFormat } from '../input/format.js';
import type { Kind } from '../input/types.js';
import type { Intervals, Listing } from '../runtime/operations.js';
import type { ColumnModel } from './discretizer-model.js';
import { intervalLabels, showValue } from './intervals.js';
import { showLevel, type Reading } from './readings.js';

type Value = string | number;

/** All that is known of a column once it is binned. */
export interface FoundBins {
  name: string;
  kind: Kind;
  readAs: Reading | undefined;
  format: ColumnFormat | undefined;
  bins: Intervals | Listing;
  special: readonly Value[];
  /** For each bin and then the missing values, or empty. */
  counts: Uint32Array;
  positives: Uint32Array;
  woe: Float64Array;
  informationValue: number;
}

/** The number that a value is, however it is written. `'007'` is a label and no number. */
const numberOf = (value: Value): number =>
  String(Number(value)) === String(value) ? Number(value) : NaN;

/** For the engine, which looks for the labels or the numbers as the column has. */
export function listingOf(bins: readonly (readonly Value[])[], read = numberOf): Listing {
  const values = bins.flat();
  return {
    binCount: bins.length,
    labels: values.map(String),
    numbers: values.map(read),
    bins: bins.flatMap((bin, place) => bin.map(() => place)),
  };
}

function ofIntervals(
  { name, kind, special: given }: FoundBins,
  bins: Intervals,
): Pick<ColumnModel, 'cuts' | 'special' | 'labels'> {
  const special = given.map((value) => Number(value) + 0);
  const stray = given.find(
    (_, i) => !Number.isFinite(special[i]) || special.indexOf(special[i] as number) < i,
  );
  if (stray !== undefined)
    refuseOptions(
      `\`special\` has ${quote(stray)} for column ${quote(name)}, which needs distinct ${kind === 'date' ? 'Dates' : 'numbers'}.`,
      name,
    );
  return {
    cuts: Array.from(bins.cuts),
    ...(special.length > 0 && { special }),
    labels: [...intervalLabels(bins, kind), ...special.map((value) => showValue(value, kind))],
  };
}

/** The most values that a bin's label names. */
const mostNamed = 8;

/** Marks any label that repeats an earlier one, as a label `a, b` might beside a bin of the two. */
function distinct(labels: readonly string[]): string[] {
  const taken = new Set<string>();
  for (let label of labels) {
    while (taken.has(label)) label += '*';
    taken.add(label);
  }
  return [...taken];
}

function ofListing(
  { kind, readAs, special, woe }: FoundBins,
  { binCount, labels: texts, numbers, bins, otherBin }: Listing,
): Pick<ColumnModel, 'cuts' | 'values' | 'labels' | 'unseen'> {
  // JSON has no infinities.
  const inJson = (number: number): Value => (Number.isFinite(number) ? number + 0 : String(number));
  const values = Array.from({ length: binCount }, (): Value[] => []);
  for (let i = 0; i < bins.length; i++)
    values[bins[i] as number]?.push(texts[i] ?? inJson(numbers[i] as number));
  const isNumbers = numbers.length > 0 || readAs !== undefined;
  for (const value of special)
    values.push([isNumbers && Number.isFinite(Number(value)) ? Number(value) : String(value)]);

  const names = values.map((bin, place) => {
    const named = bin
      .slice(0, mostNamed)
      .map((value) => (typeof value === 'string' ? value : showLevel(value, { kind, readAs })));
    if (bin.length > mostNamed) named.push(`${bin.length - mostNamed} more`);
    return [...named, ...(place === otherBin ? ['(rare)'] : [])].join(', ');
  });
  const labels = distinct([...names, '(unseen)']);
  const label = labels.pop() as string;
  const unseen =
    otherBin === undefined
      ? { index: labels.length + 1, label }
      : { index: otherBin, label: labels[otherBin] as string };
  return {
    cuts: [],
    values,
    labels,
    unseen: {
      ...unseen,
      ...(woe.length > 0 && { woe: otherBin === undefined ? 0 : woe[otherBin] }),
    },
  };
}

export function columnModel(found: FoundBins): ColumnModel {
  const { name, kind, readAs, format, bins, counts, positives, woe, informationValue } = found;
  const own = 'cuts' in bins ? ofIntervals(found, bins) : ofListing(found, bins);
  const column: ColumnModel = {
    name,
    ...(kind !== 'numeric' && { kind }),
    ...(readAs && { readAs }),
    ...(format && { format }),
    ...own,
  };
  const index = own.labels.length;
  const ofBins = (list: ArrayLike<number>): number[] =>
    own.labels.map((_, bin) => list[bin] as number);
  column.missing = { index, label: null };
  if (counts.length > 0) [column.counts, column.missing.count] = [ofBins(counts), counts[index]];
  if (woe.length > 0) {
    [column.positives, column.missing.positives] = [ofBins(positives), positives[index]];
    [column.woe, column.missing.woe] = [ofBins(woe), woe[index]];
    column.informationValue = informationValue;
  }
  return column;
}
