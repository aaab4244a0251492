import { readFileSync } from 'node:fs';
import * as arrow from 'apache-arrow';
import * as arquero from 'arquero';
import { csvFormat } from 'd3-dsv';
import { FeatureSelector, loadTable, rankFeatures, relief, selectFeatures } from 'infogain';
import { toSparse } from '../support/sparse.js';
import { attributesOf, columnsOf, failureOf, irisRows } from '../support/tables.js';

const target = 'Species';
const best = ['Petal.Width', 'Petal.Length'];
const species = columnsOf(irisRows()).Species;
const matrix = irisRows().map((row) => Object.values(row).slice(0, 4));
const fitted = (options = { k: 2 }) => new FeatureSelector(options).fit(irisRows(), target);

describe('selects', () => {
  test.each(['infoGain', 'gainRatio', 'cramersV'])('by the score %s', async (score) => {
    const ranking = await rankFeatures(irisRows(), { target, score });
    expect((await fitted({ score, k: 3 })).selected).toEqual(attributesOf(ranking).slice(0, 3));
  });

  test.each(['forward', 'mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'])(
    'by the method %s',
    async (method) => {
      const picks = attributesOf(await selectFeatures(irisRows(), { target, method }));
      expect((await fitted({ method })).selected).toEqual(picks);
      expect((await fitted({ method, fraction: 0.3 })).selected).toEqual(picks.slice(0, 1));
    },
  );

  test('by relief', async () => {
    const ranking = await relief(irisRows(), { target, neighbours: 3 });
    const selector = await fitted({ method: 'relief', neighbours: 3, k: 3 });
    expect(selector.selected).toEqual(attributesOf(ranking).slice(0, 3));
  });

  test.each([
    { fraction: 0.5 },
    { threshold: 0.5 },
    { biggestGap: true },
    { method: 'cfs', threshold: 0.5 },
  ])('by the rule %j', async (rule) => {
    const { selected, warnings } = await fitted(rule);
    expect([selected, warnings]).toEqual([best, []]);
  });

  test.each(['relief', 'cmim', 'cfs', 'fcbf'])('nothing by %s, with a warning', async (method) => {
    const { selected, warnings } = await fitted({ method, threshold: 99 });
    expect([selected, warnings]).toMatchObject([[], [{ code: 'few-features' }]]);
  });

  test.each([-Infinity, Infinity])(
    'by a threshold of %d, which can be saved',
    async (threshold) => {
      const selector = await fitted({ threshold });
      expect(FeatureSelector.fromJSON(JSON.stringify(selector)).selected).toEqual(
        selector.selected,
      );
    },
  );

  test('nothing, with a warning', async () => {
    const selector = await new FeatureSelector({ threshold: 9 }).fit(matrix, species);
    expect(selector.warnings).toMatchObject([{ code: 'few-features' }]);
    expect(await selector.transform([matrix[0]])).toEqual([[]]);
    expect(await selector.transform(toSparse([matrix[0]], 'csr'))).toMatchObject({
      shape: [1, 0],
      indptr: Int32Array.of(0, 0),
    });
  });

  test("against the constructor's formula", async () => {
    const selector = new FeatureSelector({ formula: 'Species ~ . - Petal.Width', k: 1 });
    expect(await selector.fit(irisRows())).toBe(selector);
    expect(selector.selected).toEqual(['Petal.Length']);
  });
});

describe('explains', () => {
  test('each column that it keeps by its entry', async () => {
    const { features } = await rankFeatures(irisRows(), { target });
    const selector = await fitted({ score: 'adjustedGain', k: 2 });
    expect(selector.features).toEqual(features.slice(0, 2));
    expect(FeatureSelector.fromJSON(selector.toJSON()).features).toBeUndefined();
  });

  test.each([{}, { method: 'mrmr' }, { score: 'infoGain' }])(
    'a label that was left in the rows, with %j',
    async (options) => {
      const selector = await new FeatureSelector(options).fit(irisRows(), species);
      expect(selector.selected[0]).toBe(target);
      expect(selector.warnings).toContainEqual({
        code: 'leak',
        column: target,
        message: expect.stringContaining('"Species"'),
      });
    },
  );

  test('a weak column', async () => {
    const rows = irisRows().map((row, i) => ({ ...row, noise: i % 5 }));
    const selector = await new FeatureSelector({ score: 'adjustedGain' }).fit(rows, target);
    expect(selector.warnings).toMatchObject([{ code: 'weak', column: 'noise' }]);
  });
});

describe('transforms', () => {
  test('rows, with their cells as they were', async () => {
    const rows = [{ 'Petal.Length': '1,4', other: 1 }, { 'Petal.Width': null }];
    expect(await (await fitted()).transform(rows)).toStrictEqual([
      { 'Petal.Length': '1,4' },
      { 'Petal.Width': null },
    ]);
    expect(await (await fitted()).transform([])).toEqual([]);
  });

  test('columns and Maps, without a copy', async () => {
    const columns = columnsOf(irisRows());
    const object = await (await fitted()).transform(columns);
    const map = await (await fitted()).transform(new Map(Object.entries(columns)));
    expect([Object.keys(object), [...map.keys()]]).toEqual([best, best]);
    expect(object[best[0]]).toBe(columns[best[0]]);
    expect(map.get(best[1])).toBe(columns[best[1]]);
  });

  test('matrices, of arrays or typed arrays', async () => {
    const selector = new FeatureSelector({ k: 2 });
    expect(await selector.fitTransform(matrix, species)).toEqual(
      matrix.map((row) => [row[3], row[2]]),
    );
    expect(await selector.transform([Int8Array.of(1, 2, 3, 4)])).toEqual([Int8Array.of(4, 3)]);
  });

  test.each(['csr', 'csc'])('%s matrices', async (format) => {
    const shifted = matrix.map((row) => row.map((value) => Math.round(value) - 1));
    const selector = await new FeatureSelector({ k: 2 }).fit(matrix, species);
    expect(await selector.transform(toSparse(shifted, format))).toEqual({
      ...toSparse(await selector.transform(shifted), format),
      names: ['x3', 'x2'],
    });
  });

  test.each(
    Object.entries({
      Arrow: arrow.tableFromJSON,
      Arquero: arquero.from,
      Table: loadTable,
      CSV: (rows) => new Blob([csvFormat(rows)]),
    }),
  )('%s, into columns', async (_, make) => {
    const selector = new FeatureSelector({ k: 2 });
    const columns = await selector.fitTransform(await make(irisRows()), target);
    expect(Object.entries(columns).map(([name, values]) => [name, [...values]])).toEqual(
      best.map((name) => [name, columnsOf(irisRows())[name]]),
    );
  });

  test.each(['__proto__', 'constructor'])('a column named %s', async (name) => {
    const rows = species.map((label) => ({ noise: 1, [name]: label }));
    const selector = await new FeatureSelector({ k: 1 }).fit(rows, species);
    const restored = FeatureSelector.fromJSON(JSON.stringify(selector));
    expect((await restored.transform([rows[0], {}])).map(Object.entries)).toEqual([
      [[name, 'setosa']],
      [],
    ]);
    expect(Object.entries(await restored.transform(columnsOf(rows)))).toEqual([[name, species]]);
  });
});

describe('JSON', () => {
  const saved = readFileSync(new URL('../fixtures/selector-v1.json', import.meta.url), 'utf8');

  test('of version 1 opens, transforms and fits again', async () => {
    const selector = FeatureSelector.fromJSON(JSON.parse(saved));
    expect(await selector.transform([[1, 2, 3, 4]])).toEqual([[4, 3]]);
    expect((await selector.fit(matrix, species)).toJSON()).toMatchObject({
      ...JSON.parse(saved),
      version: 2,
    });
  });

  test('of version 1 that names no method still ranks', async () => {
    const selector = FeatureSelector.fromJSON({ ...JSON.parse(saved), options: {} });
    const copies = matrix.map((row) => [...row, row[3]]);
    const again = FeatureSelector.fromJSON(JSON.stringify(selector));
    expect((await again.fit(copies, species)).selected).toEqual(['x3', 'x4', 'x2', 'x0', 'x1']);
    const fresh = (await new FeatureSelector().fit(copies, species)).toJSON();
    expect((await FeatureSelector.fromJSON(fresh).fit(copies, species)).selected).not.toContain(
      'x4',
    );
  });

  test('leaves out signals, functions and data', async () => {
    const { signal } = new AbortController();
    const selector = new FeatureSelector({ k: 1, signal, onProgress() {}, target: species });
    expect((await selector.fit(matrix)).toJSON().options).toEqual({ k: 1 });
  });

  test.each([
    [{ version: 3 }, /newer infogain/],
    [{ version: undefined }, /version: 1/],
    [{ selected: 'x3' }, /`selected`/],
    [{ selected: ['x3', 'x3'] }, /`selected`/],
    [{ width: -1 }, /`width`/],
    [{ warnings: [1] }, /`warnings`/],
    [{ options: { k: 0 } }, /`k` must be/],
    ['{"version": 1', /malformed/],
    [null, /must be an object/],
  ])('is refused with %j', (change, message) => {
    const json =
      change && typeof change === 'object' ? { ...JSON.parse(saved), ...change } : change;
    expect(() => FeatureSelector.fromJSON(json)).toThrow(
      expect.objectContaining({ code: 'invalid-model', message: expect.stringMatching(message) }),
    );
  });
});

describe('refuses', () => {
  test('use before a fit', async () => {
    const selector = new FeatureSelector();
    expect((await failureOf(selector.transform(matrix))).code).toBe('not-fitted');
    expect(() => selector.selected).toThrow(/not fitted/);
    expect(() => selector.toJSON()).toThrow(/not fitted/);
  });

  test('data that lacks a column, and stays fitted after a failed fit', async () => {
    const selector = await fitted();
    await failureOf(selector.fit(matrix, 'nothing'));
    for (const data of [[{ 'Petal.Width': 1 }, { 'Petal.Width': 2 }], { 'Petal.Width': [1] }]) {
      expect(await failureOf(selector.transform(data))).toMatchObject({
        code: 'unknown-column',
        column: 'Petal.Length',
      });
    }
  });

  test('a matrix of another width', async () => {
    const selector = await new FeatureSelector({ k: 1 }).fit(matrix, species);
    const wide = [[1, 2, 3, 4, 5]];
    for (const data of [wide, toSparse(wide, 'csc')])
      expect((await failureOf(selector.transform(data))).message).toMatch(/5 columns.*4 columns/);
    expect((await failureOf(selector.transform([matrix[0], [1]]))).message).toMatch(/index 1/);
  });

  test.each([
    [{ score: 'infoGain', method: 'mrmr' }, /not both/],
    [{ k: 1, fraction: 0.5 }, /at most one/],
    [{ method: 'jmi', biggestGap: true }, /falls with rank/],
    [{ method: 'forward', threshold: 0.1 }, /falls with rank/],
    [{ score: 'infoGain', given: ['a'] }, /does not apply/],
    [{ neighbours: 3 }, /does not apply/],
    [{ metod: 'cfs' }, /Did you mean "method"/],
  ])('the options %j', (options, message) => {
    expect(() => new FeatureSelector(options)).toThrow(message);
  });
});
