// npm run bench:growth: how time and memory grow.
import { engineInfo, informationGain, shutdown } from 'infogain';
import { everyFunction, noisyTable } from '../tests/support/every-function.js';
import { times } from '../tests/support/random.js';
import { printHead, printRow, round } from './lib/report.js';
import { makeTable } from './lib/shapes.js';
import { race } from './lib/timing.js';

async function costPerCell() {
  printHead('rows x columns', 'classes', 'ns a cell, one thread', 'two threads', 'a plain copy');
  const cases = [
    [100, 50_000, 2],
    [1000, 5000, 2],
    [10_000, 500, 2],
    [100_000, 50, 2],
    [100_000, 500, 2],
    [1e6, 50, 2],
    [1e7, 5, 2],
    [100_000, 50, 10],
    [100_000, 50, 100],
    [100_000, 50, 1000],
  ];
  for (const [rows, columns, classes] of cases) {
    const { data, target } = makeTable({ rows, columns, classes, value: (z) => z });
    const copy = new Float64Array(rows);
    const on = (threads) => () => informationGain(data, { target, threads });
    const medians = await race(
      {
        one: on(1),
        two: on(2),
        copy: () => Object.values(data).forEach((column) => copy.set(column)),
      },
      { rounds: 3 },
    );
    printRow(
      `${rows.toLocaleString('en-US')} x ${columns.toLocaleString('en-US')}`,
      classes,
      ...Object.values(medians).map((time) => round((time * 1e6) / rows / columns)),
    );
  }
}

/** Each gives a table, at one and at ten times its usual size. */
const growing = {
  rows: (scale) => noisyTable(20_000 * scale, 12),
  columns: (scale) => noisyTable(2000, 30 * scale),
  'an ID column': (scale) => ({
    ...noisyTable(20_000 * scale, 12),
    id: times(20_000 * scale, (row) => `id-${row}`),
  }),
  '2,000 classes': (scale) => ({
    ...noisyTable(40_000 * scale, 12),
    y: Float64Array.from({ length: 40_000 * scale }, (_, row) => row % 2000),
  }),
  'a cut every 50 rows': (scale) => {
    const c0 = Float64Array.from({ length: 20_000 * scale }, (_, row) => row / 50);
    return { ...noisyTable(c0.length, 12), c0, y: c0.map((x) => Math.floor(x) % 2) };
  },
};

/** Milliseconds, and the megabytes that the engine's memory grew to. */
async function measure(run, data) {
  await shutdown();
  const { time } = await race({ time: () => run(data, { threads: 1 }) }, { rounds: 2 });
  return [time, (await engineInfo()).memory.reserved / 1e6];
}

async function tenTimesTheSize() {
  printHead('ms (MB), usual size → ten times', ...Object.keys(growing));
  const tables = Object.values(growing).map((make) => [make(1), make(10)]);
  for (const [name, run] of Object.entries(everyFunction)) {
    const cells = [];
    for (const pair of tables) {
      const show = async (data) =>
        measure(run, data).then(
          ([time, memory]) => `${round(time)} (${Math.round(memory)})`,
          (error) => error.code,
        );
      cells.push(`${await show(pair[0])} → ${await show(pair[1])}`);
    }
    printRow(`\`${name}\``, ...cells);
  }
}

const parts = { cells: costPerCell, sizes: tenTimesTheSize };
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[part]();
