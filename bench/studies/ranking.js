// How often a real column outranks a shuffled copy of one, on samples of the real tables.
// INFOGAIN_PYTHON names a Python with scikit-learn, for the peers.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { rankFeatures } from 'infogain';
import { seeded, times } from '../../tests/support/random.js';
import { realTable, realTableNames } from '../../tests/support/real-tables.js';
import { mean, percent, printHead, printRow } from '../lib/report.js';

const { INFOGAIN_PYTHON: python } = process.env;
const samples = 5;
/** A sample of a wider table has this many of its columns. */
const mostColumns = 80;

/** The real columns, and then a shuffled copy of each. */
function sampleOf({ columns, target }, size, seed) {
  const random = seeded(seed);
  const rows = random.shuffled(columns[target].keys()).slice(0, size);
  const cellsOf = (name) => rows.map((row) => columns[name][row]);
  const real = random
    .shuffled(Object.keys(columns).filter((name) => name !== target))
    .slice(0, mostColumns)
    .map(cellsOf);
  return { columns: [...real, ...real.map(random.shuffled)], target: cellsOf(target), random };
}

async function ours({ columns, target, random }, options) {
  // In random order, for the earlier column wins a tie.
  const data = new Map(
    random.shuffled(columns.entries()).map(([place, cells]) => [`x${place}`, cells]),
  );
  const scores = [];
  for (const { attribute, rank } of (await rankFeatures(data, { target, ...options })).features)
    scores[attribute.slice(1)] = -rank;
  return scores;
}

function peers(tables, isNumeric) {
  const areLabels = (cells) => cells.some((cell) => typeof cell === 'string');
  const asNumbers = (cells) => {
    const labels = [...new Set(cells)].sort();
    return areLabels(cells) ? cells.map((cell) => labels.indexOf(cell)) : cells;
  };
  const lineOf = ({ columns, target }) =>
    JSON.stringify({
      columns: columns.map(asNumbers),
      are_labels: columns.map(areLabels),
      target: asNumbers(target),
      is_numeric: isNumeric,
    });
  const script = fileURLToPath(new URL('../peers/sklearn_rankings.py', import.meta.url));
  const lines = execFileSync(python, [script], {
    input: tables.map(lineOf).join('\n'),
    encoding: 'utf8',
  });
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Over every real column and every copy, with a tie as a half. */
function realAboveCopy(scores) {
  const [real, copies] = [scores.slice(0, scores.length / 2), scores.slice(scores.length / 2)];
  return mean(real.flatMap((score) => copies.map((copy) => (1 + Math.sign(score - copy)) / 2)));
}

export default async function () {
  const peerNames = python ? ['F test', 'mutual information', 'random forest'] : [];
  printHead('rows', 'targets', '`rankFeatures`', "by `score: 'adjustedGain'`", ...peerNames);
  const tables = await Promise.all(realTableNames.map(realTable));
  for (const size of [100, 400]) {
    const results = [];
    for (const table of tables) {
      const isNumeric =
        table.columns[table.target] instanceof Float64Array &&
        new Set(table.columns[table.target]).size > 30;
      const drawn = times(samples, (seed) => sampleOf(table, size, seed + 1));
      const others = python ? peers(drawn, isNumeric) : [];
      for (const [i, sample] of drawn.entries()) {
        const rankings = [
          await ours(sample),
          await ours(sample, { score: 'adjustedGain' }),
          ...(others[i] ?? []),
        ];
        results.push({ isNumeric, shares: rankings.map(realAboveCopy) });
      }
    }
    for (const [name, some] of Object.entries({
      all: results,
      numeric: results.filter(({ isNumeric }) => isNumeric),
    }))
      printRow(
        size,
        name,
        ...some[0].shares.map((_, method) =>
          percent(mean(some.map(({ shares }) => shares[method]))),
        ),
      );
  }
}
