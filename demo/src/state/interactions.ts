import { findInteractions, type Cell, type Reading, type RunOptions, type Table } from 'infogain';
import { Job } from './job.js';
import { remaining, wholeRanking } from './ranking.js';
import { isMissing, spreadRows, take } from './rows.js';
import { binning, excluded, unit } from './settings.js';

export const pairsShown = 9;
const mostPoints = 1200;
const leastPointsOfAClass = 120;
const mostRareClasses = 4;
const rowsSearched = 20_000;

/** The rows to plot: an even sample, and then more of each class that has too few in it to show. */
async function rowsToPlot(table: Table, target: string, run: RunOptions): Promise<number[]> {
  const even = spreadRows(table, mostPoints);
  if (table.rows <= mostPoints) return even;
  const searched = spreadRows(table, rowsSearched);
  const [cells = []] = (await take(table, [target], searched, run)).values();
  const byClass = new Map<unknown, number[]>();
  searched.forEach((row, i) => {
    if (!isMissing(cells[i]) && !byClass.has(cells[i])) byClass.set(cells[i], []);
    byClass.get(cells[i])?.push(row);
  });
  const rare = [...byClass.values()].filter(
    ({ length }) => length / searched.length < leastPointsOfAClass / mostPoints,
  );
  if (rare.length > mostRareClasses) return even;
  const more = rare.flatMap((rows) => {
    const stride = Math.ceil(rows.length / leastPointsOfAClass);
    return rows.filter((_, i) => i % stride === 0);
  });
  return [...new Set([...even, ...more])];
}

const byDate =
  (part: (date: Date) => Cell) =>
  (cell: Cell): Cell =>
    cell instanceof Date ? part(cell) : null;

/** A cell as the ranking read it. Weekdays count from Monday, as 1. */
const readers: Record<Reading, (cell: Cell) => Cell> = {
  codes: (cell) => (isMissing(cell) ? null : String(cell)),
  presence: (cell) => (isMissing(cell) ? null : 'present'),
  hour: byDate((date) => date.getUTCHours()),
  weekday: byDate((date) => date.getUTCDay() || 7),
  month: byDate((date) => date.getUTCMonth() + 1),
};

/** A column's cells in the rows that are plotted. */
export interface Series {
  name: string;
  readAs?: Reading;
  cells: readonly Cell[];
}

export const interactions = new Job(({ table, roles }) => {
  const options = { binning: binning.value, unit: unit.value, top: pairsShown };
  const leftOut = excluded.value;
  return async (run) => {
    const whole = await wholeRanking.now(run);
    const left = remaining(whole, leftOut);
    const found = await findInteractions(table, { ...roles, ...left, ...options, ...run });
    const pairs = found.pairs.filter(({ flags }) => !flags.includes('weak'));
    const names = new Set([roles.target, ...pairs.flatMap(({ attributes }) => attributes)]);
    const rows = await rowsToPlot(table, roles.target, run);
    const points = await take(table, [...names], rows, run);
    const seriesOf = (name: string): Series => {
      const readAs = whole?.features.find(({ attribute }) => attribute === name)?.readAs;
      const cells: Cell[] = [...(points.get(name) ?? [])];
      return { name, readAs, cells: readAs ? cells.map(readers[readAs]) : cells };
    };
    const sample =
      table.rows <= mostPoints ? undefined : rows.length > mostPoints ? 'enriched' : 'even';
    return { ...found, pairs, unit: options.unit, seriesOf, sample };
  };
});

export type Interactions = NonNullable<typeof interactions.value>;
