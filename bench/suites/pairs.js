import assert from 'node:assert/strict';
import { findInteractions, loadTable, rankFeatures, selectFeatures } from 'infogain';
import { plainBestPair, plainSelection, threeLevels } from '../lib/plain-pairs.js';
import { race } from '../lib/timing.js';

const load = ({ columns }) => loadTable(new Map(columns.map((column, i) => [`${i}`, column])));
const against = 'a typed-array loop';

/** The plain loops take seconds, so one run is enough. */
function once(run) {
  const start = performance.now();
  return { expected: run(), peer: performance.now() - start };
}

async function* selection() {
  const plain = threeLevels(1200, 20_000);
  const table = await load(plain);
  const options = { target: plain.target, binning: 'none' };
  for (const method of ['mrmr', 'jmi']) {
    const select = (more) => selectFeatures(table, { ...options, method, k: 50, ...more });
    const { expected, peer } = once(() => plainSelection(plain, method, 50));
    let found;
    const time = await race(
      {
        // A Table keeps the bins of its last target, so another target makes it forget them.
        forget: () => rankFeatures(table, { target: '0', features: ['1'] }),
        firstOne: () => select({ adjust: false, threads: 1 }),
        one: async () => (found = await select({ adjust: false, threads: 1 })),
        two: () => select({ adjust: false, threads: 2 }),
        adjustedOne: () => select({ threads: 1 }),
        adjustedTwo: () => select({ threads: 2 }),
      },
      { rounds: 3 },
    );
    assert.deepEqual(
      found.features.map(({ attribute }) => Number(attribute)),
      expected,
    );
    const work = `\`selectFeatures\`, 50 of 1,200 x 20,000 by ${method}`;
    yield { work: `${work}, on a binned Table`, against, times: { ...time, peer }, targets: [20] };
    yield {
      work: `${work}, with binning`,
      against,
      times: { peer, one: time.firstOne },
    };
    yield {
      work: `${work}, with the chance correction`,
      against: 'the textbook method on one thread',
      times: { peer: time.one, one: time.adjustedOne, two: time.adjustedTwo },
      targets: [0.5],
    };
  }
  table.dispose();
}

async function* interactions() {
  const plain = threeLevels(2000, 2000);
  plain.columns[1500] = plain.columns[500].map((level, row) => (level + plain.target[row]) % 3);
  const data = new Map(plain.columns.map((column, i) => [`${i}`, column]));
  const find = (threads) =>
    findInteractions(data, { target: plain.target, binning: 'none', threads });
  const { expected, peer } = once(() => plainBestPair(plain));
  let found;
  const time = await race(
    {
      one: async () => (found = await find(1)),
      two: () => find(2),
    },
    { rounds: 3 },
  );
  assert.deepEqual(found.pairs[0].attributes.map(Number), expected);
  yield {
    work: '`findInteractions`, 2,000 x 2,000',
    against,
    times: { ...time, peer },
    targets: [8],
  };
}

export default async function* () {
  yield* selection();
  yield* interactions();
}
