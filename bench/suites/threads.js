// What a second thread gives on a Table, where the caller's thread has nothing to copy.
import {
  findInteractions,
  fitDiscretizer,
  loadTable,
  rankFeatures,
  rankStability,
  selectFeatures,
} from 'infogain';
import { makeTable } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

const calls = [
  [rankFeatures, {}],
  [rankStability, { resamples: 10 }],
  [findInteractions, {}],
  [selectFeatures, { k: 10 }],
  [fitDiscretizer, { method: 'optimal' }],
];

export default async function* () {
  const { data, target } = makeTable({ rows: 50_000, columns: 400, classes: 2, value: (z) => z });
  const table = await loadTable(data);
  // A Table keeps the bins of its last target, so another target makes it forget them.
  const forget = () => rankFeatures(table, { target: 'c0', features: ['c1'] });
  for (const [verb, options] of calls) {
    const on = (threads) => () => verb(table, { target, threads, ...options });
    const { one, two } = await race(
      { forget, one: on(1), forgetAgain: forget, two: on(2) },
      { rounds: 3 },
    );
    yield {
      work: `\`${verb.name}\`, a Table of 50,000 x 400`,
      against: 'one thread',
      times: { peer: one, two },
      targets: [undefined, 1.8],
    };
  }
  table.dispose();
}
