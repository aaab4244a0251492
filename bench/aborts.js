// npm run bench:aborts [build] [table] [function]: the longest that an abort could have to wait.
// All through a call, another one asks the engine a question again and again. An abort is a message
// like those, so the slowest answer is its worst delay in any phase.
import * as infogain from 'infogain';
import { everyFunction, noisyTable } from '../tests/support/every-function.js';
import { seeded, times } from '../tests/support/random.js';
import { printHead, printRow, round } from './lib/report.js';

const random = seeded(1);
const numbers = (rows, valueAt) => new Float64Array(rows).map((_, row) => valueAt(row));

function sparseMatrix(rows, columns, entries) {
  const perRow = entries / rows;
  return {
    format: 'csr',
    shape: [rows, columns],
    indptr: new Int32Array(rows + 1).map((_, row) => row * perRow),
    indices: new Int32Array(entries).map(() => random.below(columns)),
    data: numbers(entries, () => 1 + random.below(5)),
    names: ['y', ...times(columns - 1, (index) => `c${index}`)],
  };
}

function csvWithIds(rows) {
  const lines = (part) =>
    times(10_000, (i) => `id-${random.below(1e6)}-${part}-${i},${random.below(99)},${i % 3}\n`);
  return new Blob(['c0,c1,y\n', ...times(rows / 10_000, (part) => lines(part).join(''))]);
}

const tables = {
  '2,000 x 1,000': () => noisyTable(2000, 1000),
  '20 million rows': () => noisyTable(20e6, 2),
  'with a numeric target': () => {
    const { c0, c1 } = noisyTable(20e6, 2);
    return { c0, y: c1.map((value, row) => (row % 50 ? value + c0[row] : NaN)) };
  },
  'with 20,000 classes': () => ({
    ...noisyTable(20e6, 1),
    y: numbers(20e6, () => random.below(20_000)),
  }),
  'a CSV of 10 million IDs': () => csvWithIds(10e6),
  'sparse, 1 million columns': () => sparseMatrix(100_000, 1e6, 5e6),
  'sparse, 20 million entries': () => sparseMatrix(10e6, 100, 20e6),
};

const functions = {
  ...everyFunction,
  "binning: 'none'": (data) => infogain.rankFeatures(data, { target: 'y', binning: 'none' }),
  "cramersV's matrix": (data) => infogain.associationMatrix(data, { score: 'cramersV' }),
  toColumns: async (data) => {
    const table = await infogain.loadTable(data);
    await table.toColumns(['c0']).finally(() => table.dispose());
  },
};

async function longestWait(run, data) {
  // A new engine is the worst case, for the first touch of memory is slow.
  await infogain.shutdown();
  await infogain.entropy([0, 1]);
  let outcome;
  const finished = run(data).then(
    () => (outcome = ''),
    (error) => (outcome = ` (${error.code})`),
  );
  let longest = 0;
  while (outcome === undefined) {
    const start = performance.now();
    await infogain.entropy([0, 1]);
    longest = Math.max(longest, performance.now() - start);
  }
  await finished;
  return `${round(longest)}${outcome}`;
}

const [build = 'serial', tablePattern = '', functionPattern = ''] = process.argv.slice(2);
const chosen = (all, pattern) => Object.keys(all).filter((name) => name.match(pattern));
// Node needs shared memory to start its first worker.
await infogain.engineInfo();
if (build === 'serial') globalThis.SharedArrayBuffer = undefined;

const names = chosen(functions, functionPattern);
const waits = names.map(() => []);
for (const table of chosen(tables, tablePattern)) {
  const data = tables[table]();
  for (const [place, name] of names.entries()) {
    globalThis.gc?.();
    waits[place].push(await longestWait(functions[name], data));
  }
}
printHead(`ms, ${build}`, ...chosen(tables, tablePattern));
names.forEach((name, place) => printRow(`\`${name}\``, ...waits[place]));
