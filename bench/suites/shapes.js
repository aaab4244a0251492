import { informationGain, rankFeatures } from 'infogain';
import { makeTable, shapes, sortBaseline } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

export default async function* () {
  for (const [name, shape] of Object.entries(shapes)) {
    const { data, target } = makeTable(shape);
    const times = await race({
      peer: () => sortBaseline(data),
      gainOne: () => informationGain(data, { target, threads: 1 }),
      gainTwo: () => informationGain(data, { target, threads: 2 }),
      rankOne: () => rankFeatures(data, { target, threads: 1 }),
      rankTwo: () => rankFeatures(data, { target, threads: 2 }),
    });
    const row = (verb, one, two, targets) => ({
      work: `\`${verb}\`, ${name}`,
      against: 'the sort baseline',
      times: { peer: times.peer, one, two },
      targets,
    });
    yield row('informationGain', times.gainOne, times.gainTwo, [8, 15]);
    yield row('rankFeatures', times.rankOne, times.rankTwo, [5, name === 'wide' ? 9 : 18]);
  }
}
