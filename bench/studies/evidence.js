// Whether noise is ever a finding, and what is found. PARTS=power,groups runs only those.
import { cutAttrs, loadTable, rankFeatures } from 'infogain';
import { seeded, times } from '../../tests/support/random.js';
import { realTable, realTableNames } from '../../tests/support/real-tables.js';
import {
  additiveTargets,
  calibration,
  claimsAPair,
  effects,
  findsPlantedXor,
  groupedTable,
  groupModes,
  isWeak,
  named,
  noiseKinds,
  plantedTable,
  shareOf,
  targetKinds,
} from '../../tests/support/simulations.js';
import { discoveries, threeRankTests, tTest } from '../lib/plain-tests.js';
import { mean, percent, printHead, printRow } from '../lib/report.js';

async function repeat(count, run) {
  const results = [];
  for (let seed = 1; seed <= count; seed++) results.push(await run(seed));
  return results;
}

async function noise() {
  const [columns, draws] = [1000, 30];
  let [withFinding, tables] = [0, 0];
  for (const rows of [30, 100, 1000]) {
    printHead(
      `${rows} rows: p-values below 0.05 / 0.001, over the level`,
      ...Object.keys(targetKinds),
    );
    for (const [kind, make] of Object.entries(noiseKinds)) {
      const random = seeded(rows);
      const table = await loadTable(named('x', columns, () => make(random, rows)));
      const cells = [];
      for (const target of Object.keys(targetKinds)) {
        const { at5, at01, tablesWithFinding } = await calibration({
          noise: table,
          target,
          draws,
          seed: rows + 1,
        });
        cells.push(
          `${at5.toFixed(2)} / ${at01.toFixed(2)}${at5 > 1.3 || at01 > 2 ? ' TOO HIGH' : ''}`,
        );
        withFinding += tablesWithFinding;
        tables += draws;
      }
      table.dispose();
      printRow(kind, ...cells);
    }
  }
  console.log(
    `\n${percent(withFinding / tables)} of those ${tables} tables had a finding, where \`fdr\` allows 5%.`,
  );
}

async function power() {
  const size = { planted: 50, columns: 10_000 };
  printHead(
    '50 planted among 10,000 columns',
    'found',
    'findings that are false',
    'by a t-test',
    'by three rank tests',
  );
  for (const [effect, { rows }] of Object.entries(effects)) {
    const runs = await repeat(12, async (seed) => {
      const { data, target } = plantedTable(effect, { ...size, seed });
      const ours = cutAttrs(await rankFeatures(data, { target }), { fdr: 0.05 });
      return [ours, discoveries(tTest, data, target), discoveries(threeRankTests, data, target)];
    });
    const isReal = (name) => name.startsWith('real');
    const found = (which) =>
      percent(mean(runs.map((run) => run[which].filter(isReal).length / size.planted)));
    printRow(
      `${effect}, ${rows} rows`,
      found(0),
      percent(mean(runs.map(([ours]) => 1 - shareOf(ours, isReal) || 0))),
      found(1),
      found(2),
    );
  }
}

async function groups() {
  printHead(
    'groups',
    'target',
    'known by',
    'noise below 0.05',
    'noise that is a finding',
    'real above all noise',
    'a column within groups is found',
  );
  for (const [count, tables] of [
    [50, 100],
    [500, 30],
    [5000, 4],
    [50_000, 1],
  ]) {
    for (const fixed of [true, false]) {
      const samples = times(tables, (seed) => groupedTable({ groups: count, fixed, seed }));
      for (const [mode, rank] of Object.entries(groupModes)) {
        const rankings = await repeat(
          tables,
          async (seed) => (await rank(samples[seed - 1])).features,
        );
        const isNoise = ({ attribute }) => attribute.startsWith('noise');
        const entryOf = (features, name) => features.find(({ attribute }) => attribute === name);
        const noises = rankings.flat().filter(isNoise);
        printRow(
          count,
          fixed ? 'fixed' : 'leaning',
          mode,
          percent(shareOf(noises, ({ pValue }) => pValue < 0.05)),
          percent(shareOf(noises, (entry) => !isWeak(entry))),
          percent(
            shareOf(
              rankings,
              (features) => entryOf(features, 'real').rank < features.find(isNoise).rank,
            ),
          ),
          percent(shareOf(rankings, (features) => !isWeak(entryOf(features, 'within')))),
        );
      }
    }
  }
}

async function interactions() {
  const shapes = [
    { rows: 100, columns: 100 },
    { rows: 2000, columns: 10 },
    { rows: 2000, columns: 10, correlation: 0.6 },
    { rows: 20_000, columns: 10 },
  ];
  printHead(
    'tables with a pair that is not weak',
    ...shapes.map(
      ({ rows, columns, correlation }) =>
        `${rows} x ${columns}${correlation ? ', correlated' : ''}`,
    ),
  );
  for (const target of Object.keys(additiveTargets)) {
    const cells = [];
    for (const shape of shapes)
      cells.push(
        percent(mean(await repeat(40, (seed) => claimsAPair({ target, ...shape, seed })))),
      );
    printRow(target, ...cells);
  }

  const outcomes = [];
  for (const name of realTableNames) {
    const { columns, target } = await realTable(name);
    delete columns[target];
    outcomes.push(
      ...(await repeat(6, (seed) => findsPlantedXor(columns, seed))).filter(
        (first) => first !== undefined,
      ),
    );
  }
  console.log(
    `\nAn XOR planted in the real tables came first in ${percent(mean(outcomes))} of ${outcomes.length} tries.`,
  );
}

export default async function () {
  const parts = { noise, power, groups, interactions };
  for (const name of process.env.PARTS?.split(',') ?? Object.keys(parts)) await parts[name]();
}
