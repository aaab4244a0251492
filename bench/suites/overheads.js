// What the interfaces cost beside the work itself. A ratio of 0.8 is 1.25 times the peer's time.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { informationGain, loadTable, rankFeatures } from 'infogain';
import { times as repeat } from '../../tests/support/random.js';
import { columnsOf, irisRows } from '../../tests/support/tables.js';
import { serialBuild } from '../lib/builds.js';
import { makeTable, shapes } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

async function rowObjects() {
  const { data, target } = makeTable({ ...shapes.tall, rows: 300_000 });
  const names = Object.keys(data);
  const rows = repeat(target.length, (row) =>
    Object.fromEntries(names.map((name) => [name, data[name][row]])),
  );
  const byHand = () => {
    const columns = names.map(() => new Float64Array(rows.length));
    for (let row = 0; row < rows.length; row++) {
      for (let i = 0; i < names.length; i++) columns[i][row] = rows[row][names[i]];
    }
    return informationGain(Object.fromEntries(names.map((name, i) => [name, columns[i]])), {
      target,
      threads: 1,
    });
  };
  const times = await race({
    peer: byHand,
    one: () => informationGain(rows, { target, threads: 1 }),
  });
  return {
    work: '`informationGain`, row objects',
    against: 'a plain loop into columns, then the call',
    times,
    targets: [1 / 1.3],
  };
}

async function warmCall() {
  const worker = new Worker(
    "const { parentPort } = require('node:worker_threads'); parentPort.on('message', () => parentPort.postMessage(0));",
    { eval: true },
  );
  const calls = 2000;
  const many = (call) => async () => {
    for (let i = 0; i < calls; i++) await call();
  };
  const iris = columnsOf(irisRows());
  const { peer, one } = await race({
    peer: many(() => (worker.postMessage(0), once(worker, 'message'))),
    one: many(() => informationGain(iris, { target: 'Species' })),
  });
  await worker.terminate();
  return {
    work: 'a warm call on iris',
    against: 'an empty round trip to a worker',
    times: { peer: peer / calls, one: one / calls },
  };
}

async function secondRanking() {
  const { data, target } = makeTable(shapes.multiclass);
  const table = await loadTable({ ...data, target });
  const times = await race({
    peer: () => rankFeatures(data, { target, threads: 1 }),
    one: () => rankFeatures(table, { target: 'target', score: 'cramersV', threads: 1 }),
  });
  table.dispose();
  return { work: 'a second ranking of a Table', against: 'a first ranking', times };
}

export default async function* () {
  yield await rowObjects();
  yield await warmCall();
  yield await secondRanking();

  const serial = await serialBuild();
  for (const [name, shape] of Object.entries(shapes)) {
    const { data, target } = makeTable(shape);
    const times = await race({
      peer: () => informationGain(data, { target, threads: 1 }),
      one: () => serial.informationGain(data, { target }),
    });
    yield {
      work: `the serial build, ${name}`,
      against: 'the threaded build on one thread',
      times,
      targets: [1 / 1.15],
    };
  }
}
