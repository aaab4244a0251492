// Where a histogram's bars begin and end, so that neither a skew nor a few 9999s squeeze the rest into one.

/** There is a bar up to each edge, and one beyond the last. */
export interface Bars {
  edges: number[];
  /** `values`: each edge is a value of the column, and stands for its bar. */
  spacing: 'values' | 'linear' | 'log';
  /** Edge `i` is a round number at a stride that divides `offset + i`. */
  offset: number;
}

const mostBars = 30;

const tidy = (value: number): number => Number(value.toPrecision(15));

/** The least of 1, 2, 5, 10 and so on that is no smaller. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

const quartilesOf = (sorted: readonly number[]): [number, number, number] =>
  [1, 2, 3].map((q) => sorted[Math.floor((q * sorted.length) / 4)]) as [number, number, number];

/** The least and greatest value within three interquartile ranges of the quartiles (Tukey's far fences). */
function bulkOf(sorted: readonly number[]): [number, number] {
  const [low, , high] = quartilesOf(sorted);
  const reach = 3 * (high - low);
  const inside = sorted.filter((value) => value >= low - reach && value <= high + reach);
  return [inside[0] as number, inside.at(-1) as number];
}

/** The edges that `at` gives from one whole number to another. */
function edgesBetween(
  first: number,
  last: number,
  at: (index: number) => number,
): Omit<Bars, 'spacing'> {
  const edges = Array.from({ length: last - first + 1 }, (_, i) => tidy(at(first + i)));
  return { edges: [...new Set(edges)], offset: first };
}

/** A day, an hour, a minute, a second. */
const timeUnits = [864e5, 36e5, 6e4, 1e3];

function linearBars(distinct: readonly number[], isDate: boolean): Bars | undefined {
  const [low, high] = bulkOf(distinct);
  const width = (high - low) / mostBars;
  const unit = (isDate && timeUnits.find((length) => length <= 2 * width)) || 1;
  const step = unit * roundStep(Math.max(width / unit, distinct.every(Number.isInteger) ? 1 : 0));
  const [first, last] = [Math.ceil(low / step) - 1, Math.ceil(high / step)];
  if (!Number.isSafeInteger(first) || !Number.isSafeInteger(last)) return undefined;
  return { spacing: 'linear', ...edgesBetween(first, last, (index) => index * step) };
}

function logBars(distinct: readonly number[]): Bars {
  const [low, high] = bulkOf(distinct.filter((value) => value > 0).map(Math.log10));
  const steps =
    high - low > 10 ? [1] : high - low > 5 ? [1, 2.2, 4.6] : [1, 1.5, 2.2, 3.2, 4.6, 6.8];
  const at = (index: number): number =>
    (steps.at(index % steps.length) as number) * 10 ** Math.floor(index / steps.length);
  const last = Math.ceil(Math.min(high, 308) * steps.length);
  const first = Math.max(Math.floor(low * steps.length) - 1, last - 2 * mostBars);
  return { spacing: 'log', ...edgesBetween(first, last, at) };
}

/** Bars for a column with these values among its rows, unless there is nothing to draw. */
export function barsFor(values: Iterable<number>, isDate: boolean): Bars | undefined {
  // Each value counts once, so that a column that is mostly 0 is judged by its other values.
  const distinct = [...new Set(values)].filter(Number.isFinite).sort((a, b) => a - b);
  if (distinct.length < 2) return undefined;
  if (distinct.length <= mostBars) return { spacing: 'values', edges: distinct, offset: 0 };
  const [low, middle, high] = quartilesOf(distinct);
  // Quartiles of 10, 40 and 160, as incomes or counts have them.
  const isSkewed = !isDate && (distinct[0] as number) >= 0 && high - middle > 2.2 * (middle - low);
  return isSkewed ? logBars(distinct) : linearBars(distinct, isDate);
}
