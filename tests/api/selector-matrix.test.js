import { readFileSync } from 'node:fs';
import { csvFormat } from 'd3-dsv';
import { FeatureSelector, loadTable } from 'infogain';
import LogisticRegression from 'ml-logistic-regression';
import { Matrix } from 'ml-matrix';
import { seeded, times } from '../support/random.js';
import { toSparse } from '../support/sparse.js';
import { columnsOf, failureOf } from '../support/tables.js';

const asMatrix = { as: 'matrix' };
const restored = (selector) => FeatureSelector.fromJSON(JSON.stringify(selector));
const keepingAll = (options) => new FeatureSelector({ score: 'infoGain', fraction: 1, ...options });

/** Each row's cells by the names of the matrix's columns. */
const named = ({ matrixColumns }, matrix) =>
  matrix.map((cells) => Object.fromEntries(cells.map((cell, i) => [matrixColumns[i], cell])));

test('labels, gaps, codes and hours go through a saved selector into an ml.js model', async () => {
  const random = seeded(1);
  const rows = times(5000, () => {
    const [plan, shop, score] = [
      random.pick(['basic', 'plus', 'pro']),
      random.below(60),
      random.normal(),
    ];
    const when = new Date(Date.UTC(2024, 0, 1) + random.below(60 * 86_400_000));
    const isLost = random.below(8) === 0;
    const pull =
      (plan === 'plus' ? 2 : 0) +
      (shop % 2) * 2 +
      (when.getUTCHours() < 8 ? 2 : 0) +
      (isLost ? 2 : score);
    return {
      plan,
      shop,
      when,
      score: isLost ? null : score,
      noise: random.normal(),
      y: Number(pull + random.normal() / 4 > 2.6),
    };
  });
  const [train, held] = [rows.slice(0, 4000), rows.slice(4000)];
  const selector = new FeatureSelector();
  const trainX = await selector.fitTransform(train, 'y', asMatrix);
  expect(selector.selected.toSorted()).toEqual(['plan', 'score', 'shop', 'when']);

  const model = new LogisticRegression({ numSteps: 100, learningRate: 2e-3 });
  model.train(new Matrix(trainX), Matrix.columnVector(train.map(({ y }) => y)));
  const predicted = model.predict(new Matrix(await restored(selector).transform(held, asMatrix)));
  expect(held.filter(({ y }, row) => predicted[row] === y).length).toBeGreaterThan(900);
});

describe('the encoding', () => {
  const day = (count) => new Date(count * 86_400_000);
  const train = [
    { size: 1.5, plan: 'basic', since: day(10), y: 'a' },
    { size: null, plan: 'plus', since: day(30), y: 'b' },
    { size: 4.5, plan: null, since: day(20), y: 'a' },
    { size: 90.5, plan: 'plus', since: day(20), y: 'b' },
  ];
  let selector;
  beforeAll(async () => (selector = restored(await keepingAll({ formula: 'y ~ .' }).fit(train))));

  test('has medians for gaps, a column a label, and days for dates', async () => {
    const rows = [
      { size: null, plan: 'plus', since: null },
      { size: Infinity, plan: 'new', since: day(2.5) },
      { size: -7, plan: '', since: '1970-01-04' },
    ];
    const zeros = { 'size is missing': 0, 'plan=basic': 0, 'plan=plus': 0, 'plan is missing': 0 };
    expect(named(selector, await selector.transform(rows, asMatrix))).toEqual([
      { ...zeros, size: 4.5, 'size is missing': 1, 'plan=plus': 1, since: 20 },
      { ...zeros, size: 90.5, since: 2.5 },
      { ...zeros, size: -7, 'plan is missing': 1, since: 3 },
    ]);
  });

  test('is the same for a row alone, and in every form of data', async () => {
    const expected = await selector.transform(train, asMatrix);
    const file = new Blob([csvFormat(train)]);
    for (const data of [columnsOf(train), file, await loadTable(file)])
      expect(await selector.transform(data, asMatrix)).toEqual(expected);
    for (const [place, row] of train.entries()) {
      const filled = Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null));
      expect(await selector.transform([filled], asMatrix)).toEqual([expected[place]]);
    }
    expect(await selector.transform([], asMatrix)).toEqual([]);
  });

  test('is checked when it is opened', () => {
    const model = selector.toJSON();
    for (const encoding of [
      [],
      model.encoding.map(() => ({ median: 1 })),
      model.encoding.map(() => ({ bins: { values: 1 } })),
    ])
      expect(() => FeatureSelector.fromJSON({ ...model, encoding })).toThrow(
        expect.objectContaining({ code: 'invalid-model' }),
      );
  });
});

test('a sparse matrix gives what the same dense one does', async () => {
  const random = seeded(2);
  const rows = times(200, () => [
    random.below(3) ? 0 : random.normal(),
    random.below(3),
    random.below(9) ? 0 : NaN,
  ]);
  const y = rows.map(([, code]) => code === 1);
  const matrixOf = (data) =>
    keepingAll({ types: { x1: 'categorical' } }).fitTransform(data, y, asMatrix);
  const dense = await matrixOf(rows);
  expect(dense[0]).toHaveLength(6);
  expect(await matrixOf(toSparse(rows, 'csc'))).toEqual(dense);
});

test('very many labels become a few columns', async () => {
  const rows = times(6000, (row) => ({
    town: `town ${row % 300}`,
    y: (row % 300) + (row % 7) / 10,
  }));
  const selector = await keepingAll({ groups: false }).fit(rows, 'y');
  expect(selector.matrixColumns.length).toBeLessThanOrEqual(32);
  for (const cells of await selector.transform(rows.slice(0, 300), asMatrix))
    expect(cells.filter(Boolean)).toEqual([1]);
});

test('a selector of version 1 says that it must be fitted again', async () => {
  const selector = FeatureSelector.fromJSON(
    readFileSync(new URL('../fixtures/selector-v1.json', import.meta.url), 'utf8'),
  );
  expect((await failureOf(selector.transform([[1, 2, 3, 4]], asMatrix))).message).toMatch(
    /Fit it again/,
  );
});
