import { discretize } from 'infogain';
import { makeTable } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

export default async function* () {
  const { data, target } = makeTable({ rows: 100_000, columns: 100, classes: 2, value: (z) => z });
  const run = (threads, options) => () => discretize(data, { target, threads, ...options });
  for (const monotone of [false, true]) {
    const optimal = { method: 'optimal', monotone };
    const times = await race({
      peer: run(1),
      peerOnTwo: run(2),
      one: run(1, optimal),
      two: run(2, optimal),
    });
    const work = `\`'optimal'\` bins${monotone ? ', monotone' : ''}, 100,000 x 100`;
    yield { work, against: "`'mdl'`", times, targets: [1 / 3, 1 / 3] };
  }
}
