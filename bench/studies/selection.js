// How well a random forest predicts new rows from the columns that each method picks, on the real
// tables. INFOGAIN_PYTHON names a Python with scikit-learn and LightGBM. INFOGAIN_TABLES, with
// commas, names only some of the tables.
import { execFileSync } from 'node:child_process';
import { selectFeatures } from 'infogain';
import { seeded, times } from '../../tests/support/random.js';
import { realTable, realTableNames } from '../../tests/support/real-tables.js';
import { attributesOf } from '../../tests/support/tables.js';
import { script } from '../lib/peer.js';
import { mean, printHead, printRow } from '../lib/report.js';

const { INFOGAIN_PYTHON: python, INFOGAIN_TABLES: chosen } = process.env;
const mostRows = 1500;

const areNumbers = (cells) => cells.every((cell) => cell === null || typeof cell === 'number');

/** Labels become their places in sorted order. */
function asNumbers(cells) {
  if (areNumbers(cells)) return cells;
  const labels = [...new Set(cells)].sort();
  return cells.map((cell) => (cell === null ? null : labels.indexOf(cell)));
}

/** What forest_judge.py reads: training rows and then test rows, and what was picked on the first. */
async function split({ columns, target }, seed) {
  const training = Math.min(mostRows, Math.floor(0.7 * columns[target].length));
  const rows = seeded(seed)
    .shuffled(columns[target].keys())
    .slice(0, training + mostRows);
  const names = Object.keys(columns).filter((name) => name !== target);
  const cellsOf = (name) => rows.map((row) => columns[name][row]);
  const data = new Map([target, ...names].map((name) => [name, cellsOf(name).slice(0, training)]));
  const pick = async (options) =>
    attributesOf(await selectFeatures(data, { target, ...options })).map((name) =>
      names.indexOf(name),
    );
  // With `k`, each gives the start of these lists.
  const forward = await pick({});
  const mrmr = await pick({ method: 'mrmr' });
  const values = cellsOf(target);
  const classes = [...new Set(values)];
  const isNumber = areNumbers(values) && classes.length > 10;
  return {
    columns: names.map((name) => asNumbers(cellsOf(name))),
    labels: names.flatMap((name, place) => (areNumbers(cellsOf(name)) ? [] : [place])),
    target: isNumber ? values : values.map((value) => classes.indexOf(value)),
    classes: isNumber ? 0 : classes.length,
    training,
    sets: {
      forward5: forward.slice(0, 5),
      mrmr5: mrmr.slice(0, 5),
      forward10: forward.slice(0, 10),
      mrmr10: mrmr,
      forward,
    },
  };
}

const headings = {
  forward5: 'forward, 5',
  lightgbm5: 'LightGBM, 5',
  mrmr5: 'mRMR, 5',
  forward10: 'forward, 10',
  lightgbm10: 'LightGBM, 10',
  mrmr10: 'mRMR, 10',
  forward: 'forward, no `k`',
  all: 'all columns',
  picks: 'picks, no `k`',
};
const meansOf = (results) =>
  Object.fromEntries(
    Object.keys(headings).map((key) => [key, mean(results.map((each) => each[key]))]),
  );
const print = (name, means) =>
  printRow(name, ...Object.values(means).map((each) => each.toFixed(1)));

export default async function () {
  if (!python) throw new Error('Set INFOGAIN_PYTHON to a Python with scikit-learn and LightGBM.');
  const [results, withLeaves] = [[], []];
  printHead('table', ...Object.values(headings));
  for (const name of chosen?.split(',') ?? realTableNames) {
    const table = await realTable(name);
    const count = table.columns[table.target].length < 1000 ? 5 : 2;
    const splits = await Promise.all(times(count, (seed) => split(table, seed + 1)));
    const input = splits.map((each) => JSON.stringify(each)).join('\n');
    const skills = execFileSync(python, [script('forest_judge.py')], { input, encoding: 'utf8' })
      .trim()
      .split('\n')
      .map((line, place) =>
        JSON.parse(line).map((each) => ({ ...each, picks: splits[place].sets.forward.length })),
      );
    results.push(meansOf(skills.map(([first]) => first)));
    withLeaves.push(meansOf(skills.map(([, second]) => second)));
    print(name, results.at(-1));
  }
  print('mean', meansOf(results));
  print('mean, with 5 rows a leaf', meansOf(withLeaves));
}
