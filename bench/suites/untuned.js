import { informationGain } from 'infogain';
import { sortBaseline } from '../lib/shapes.js';
import { race } from '../lib/timing.js';
import { untuned } from '../lib/untuned.js';

export default async function* () {
  for (const [name, make] of Object.entries(untuned)) {
    const { data, target } = make();
    const times = await race(
      {
        peer: () => sortBaseline(data),
        one: () => informationGain(data, { target, threads: 1 }),
        two: () => informationGain(data, { target, threads: 2 }),
      },
      { rounds: 3 },
    );
    yield {
      work: `\`informationGain\`, ${name}`,
      against: 'the sort baseline',
      times,
      targets: [3, 5],
    };
  }
}
