// Other programs, where they are installed.
import assert from 'node:assert/strict';
import { informationGain, loadTable, relief, selectFeatures } from 'infogain';
import { runPeer, script } from '../lib/peer.js';
import { threeLevels } from '../lib/plain-pairs.js';
import { makeTable, small, shapes } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

const { INFOGAIN_WEKA: wekaJar, INFOGAIN_RSCRIPT: rscript } = process.env;

async function timeOurs(verb, { data, target }, options) {
  let result;
  const run = async (threads) => (result = await verb(data, { target, threads, ...options }));
  const times = await race({ one: () => run(1), two: () => run(2) }, { rounds: 3 });
  return { times, features: result.features };
}

async function* weka() {
  const java = ['java', '-Xmx8g', '-cp', wekaJar, script('Weka.java')];
  for (const [verb, evaluator, name, shape] of [
    ...Object.entries(shapes).map((entry) => [informationGain, 'InfoGainAttributeEval', ...entry]),
    [relief, 'ReliefFAttributeEval', '2,000 x 60', small],
  ]) {
    const table = makeTable(shape);
    const [peer, ...answer] = runPeer(java, table, evaluator);
    const { times, features } = await timeOurs(verb, table);
    const best = features.find(({ rank }) => rank === 1).attribute;
    assert.equal(best, `c${answer.indexOf(Math.max(...answer))}`);
    yield {
      work: `\`${verb.name}\`, ${name}`,
      against: `Weka's ${evaluator}`,
      times: { ...times, peer },
    };
  }
}

/** praznik is handed factors, which are coded already, as a Table's columns are once it is binned. */
async function* praznik() {
  const { columns, target } = threeLevels(1200, 20_000);
  const table = { data: { ...columns }, target };
  const resident = { data: await loadTable(table.data), target };
  for (const method of ['mrmr', 'jmi', 'cmim']) {
    const options = { method, k: 50, binning: 'none', adjust: false };
    const program = [rscript, script('praznik.R')];
    const [peer, peerOnTwo, ...answer] = runPeer(program, table, method.toUpperCase());
    for (const [form, input] of Object.entries({
      'typed arrays': table,
      'a binned Table': resident,
    })) {
      const { times, features } = await timeOurs(selectFeatures, input, options);
      assert.deepEqual(
        features.map(({ attribute }) => Number(attribute)),
        answer,
      );
      yield {
        work: `\`selectFeatures\`, 50 of 1,200 x 20,000 by ${method}, from ${form}`,
        against: 'praznik, on as many threads',
        times: { ...times, peer, peerOnTwo },
      };
    }
  }
  resident.data.dispose();
}

export default async function* () {
  if (wekaJar) yield* weka();
  if (rscript) yield* praznik();
}
