// Forward selection beside LightGBM, if INFOGAIN_PYTHON names a Python that has it, and beside
// Boruta, if INFOGAIN_BORUTA names an Rscript that has it. Each takes several minutes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { autoType, csvFormat, csvParse } from 'd3-dsv';
import { selectFeatures } from 'infogain';
import { times } from '../../tests/support/random.js';
import { columnsOf, reference } from '../../tests/support/tables.js';
import { runPeer, script } from '../lib/peer.js';
import { makeTable, shapes } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

const { INFOGAIN_PYTHON: python, INFOGAIN_BORUTA: rscript } = process.env;

async function timeOurs(name, { data, target }) {
  let features;
  const run = async (threads) =>
    ({ features } = await selectFeatures(data, { target, k: 10, threads }));
  const ours = await race({ one: () => run(1), two: () => run(2) }, { rounds: 3 });
  assert(features.length > 0);
  return { work: `\`selectFeatures\`, ${name}, ${features.length} picks`, ours };
}

async function* lightgbm() {
  for (const [name, target] of Object.entries({ wide: 50, tall: 5, multiclass: 5 })) {
    const table = makeTable(shapes[name]);
    const [peer] = runPeer([python, script('lightgbm_fit.py')], table);
    const { work, ours } = await timeOurs(name, table);
    const against = 'LightGBM on two threads';
    yield { work, against, times: { ...ours, peer }, targets: [undefined, target] };
  }
}

async function* boruta() {
  const { churn, ...columns } = columnsOf(csvParse(reference('churn').text, autoType));
  for (const [name, table] of Object.entries({
    churn: { data: columns, target: churn },
    '2,000 x 500': makeTable({ rows: 2000, columns: 500, classes: 2, value: (z) => z }),
  })) {
    const named = Object.entries({ ...table.data, y: table.target });
    const rowAt = (row) => Object.fromEntries(named.map(([key, values]) => [key, values[row]]));
    const input = csvFormat(times(table.target.length, rowAt));
    const peer = Number(execFileSync(rscript, [script('boruta.R'), 'y'], { input }));
    const { work, ours } = await timeOurs(name, table);
    const against = 'Boruta on one thread';
    yield { work, against, times: { ...ours, peer }, targets: [undefined, 200] };
  }
}

export default async function* () {
  if (python) yield* lightgbm();
  if (rscript) yield* boruta();
}
