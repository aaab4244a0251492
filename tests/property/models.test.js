// Any training row, applied alone and in any form, gives what it gave in training.

import { readFileSync } from 'node:fs';
import { tableFromArrays, utf8 } from '@uwdata/flechette';
import { applyDiscretizer, discretize, FeatureSelector, loadTable, readCsv } from 'infogain';
import { seeded, times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const two = (number) => String(number).padStart(2, '0');
const local = (number, locale, digits) =>
  number.toLocaleString(locale, { maximumFractionDigits: digits });
const orOneOf = (odd, make) => (r) => (r.below(6) === 0 ? r.pick(odd) : make(r));
const day = (r) => [1 + r.below(28), 1 + r.below(12)].map(two);

/** Columns whose cells do not each show how the column is written. */
const notations = {
  commas: (r) =>
    local(r.pick([1000 + r.below(9e4), r.below(9e3) / 1000, r.below(99) / 10]), 'de-DE', 3),
  points: (r) =>
    local(r.pick([1000 + r.below(9e4), r.below(9e3) / 1000, r.below(99) / 10]), 'en-US', 3),
  amounts: orOneOf(['-', '(4.50)'], (r) => `$${r.below(900) / 4}`),
  weights: orOneOf(['0', '<1 kg'], (r) => `${r.below(900) / 10} kg`),
  strays: orOneOf(['unknown', '2,5', '7 lb', '2024-01-01'], (r) => `${r.below(9000) / 100}`),
  sentinel: orOneOf(['-999', 'NA', ''], (r) => `${r.below(500)}`),
  limits: orOneOf(['<5', '>95', '7.5 e', '.'], (r) => `${5 + r.below(900) / 10}`),
  dayFirst: orOneOf(['12/31/2024', '2024', '08:00'], (r) => `${day(r).join('/')}/2024`),
  monthFirst: (r) => `${day(r).reverse().join('.')}.2024`,
  births: (r) => `${day(r).join('/')}/${two((25 + r.below(80)) % 100)}`,
  digits: (r) => `2024${day(r).reverse().join('')}`,
  race: (r) => (r.below(3) ? `${10 + r.below(50)}:${two(r.below(60))}` : `1:${day(r).join(':')}`),
  codes: (r) => r.pick(['007', '12', '1.10', '1.1', '040']),
  regions: (r) => r.pick(['NA', 'US', 'EMEA', 'APAC', '?']),
  grades: (r) => r.pick(['-', '1+', '2+']),
  answers: (r) => r.pick(['TRUE', 'true', 'False']),
};
const names = Object.keys(notations);
const types = { digits: 'date' };

const lineOf = (cells, separator) => cells.map((cell) => `"${cell}"`).join(separator);
const csvOf = (rows, separator) =>
  [[...names, 'y'], ...rows.map(Object.values)].map((cells) => lineOf(cells, separator)).join('\n');
const columnsOf = (row) =>
  Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, [cell]]));

const forms = {
  file: (row, separator) => new Blob([csvOf([row], separator)]),
  table: (row, separator) => readCsv(csvOf([row], separator)),
  loaded: (row) => loadTable([row]),
  arrow: (row) =>
    tableFromArrays(columnsOf(row), {
      types: Object.fromEntries(names.map((name) => [name, utf8()])),
    }),
  columns: columnsOf,
  rows: (row) => [Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== ''))],
};

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const rowOf = (columns, wanted, row) =>
  Object.fromEntries(wanted.map((name) => [name, columns[name][row]]));

describe.each([
  [1, ',', undefined],
  [2, ';', ['-999']],
  [3, '\t', undefined],
])('seed %i, with %j between cells and %j missing', (seed, separator, missing) => {
  const random = seeded(seed);
  const rows = times(150, (row) => ({
    ...Object.fromEntries(names.map((name) => [name, notations[name](random)])),
    y: `c${row % 2}`,
  }));
  const file = new Blob([csvOf(rows, separator)]);
  const options = { target: 'y', types, csv: { missing } };

  async function expectAlike(apply, trained, wanted, formNames) {
    for (const [index, row] of rows.entries()) {
      const form = formNames[index % formNames.length];
      const data = await forms[form](row, separator);
      expect({ form, row, result: rowOf(await apply(data), wanted, 0) }).toEqual({
        form,
        row,
        result: rowOf(trained, wanted, index),
      });
      data.dispose?.();
    }
  }

  test('a discretizer', async () => {
    const { data, model } = await discretize(file, {
      ...options,
      method: 'equalFrequency',
      bins: 30,
    });
    const cut = model.columns.map(({ name }) => name);
    expect(cut).toEqual(names.slice(0, 12));
    const apply = async (given) => (await applyDiscretizer(given, throughJson(model))).data;
    await expectAlike(apply, data, cut, Object.keys(forms));
    expect(await apply(file)).toMatchObject(
      Object.fromEntries(cut.map((name) => [name, data[name]])),
    );
  });

  test('a selector', async () => {
    const fitted = await new FeatureSelector({
      ...options,
      score: 'infoGain',
      k: names.length,
    }).fit(file);
    const selector = FeatureSelector.fromJSON(JSON.stringify(fitted));
    expect(selector.selected).toHaveLength(names.length);
    const trained = await (await loadTable(file, { types, csv: { missing } })).toColumns();
    await expectAlike((given) => selector.transform(given), trained, names, [
      'file',
      'table',
      'loaded',
      'arrow',
    ]);
  });
});

describe('values that are no longer text', () => {
  const text = `n,day\n${times(60, (i) => `${i % 6 ? i : -999},202406${two(1 + (i % 28))}`).join('\n')}`;
  const train = () =>
    discretize(new Blob([text]), {
      method: 'equalWidth',
      types: { day: 'date' },
      csv: { missing: ['-999'] },
    });

  test('numbers and a whole Table follow the format', async () => {
    const { data, model } = await train();
    expect((await applyDiscretizer(await readCsv(text), model)).data).toEqual(data);
    expect((await applyDiscretizer([{ n: -999, day: 20240601 }], model)).data).toEqual({
      n: [null],
      day: [data.day[0]],
    });
  });

  test('a large Table that guessed another notation is refused', async () => {
    const { model } = await discretize({ x: ['1,5', '2.000'] }, { method: 'equalWidth' });
    const error = await failureOf(
      applyDiscretizer(await loadTable({ x: Array(50).fill('1.234') }), model),
    );
    expect(error).toMatchObject({
      code: 'invalid-data',
      column: 'x',
      message: expect.stringMatching(/read again/),
    });
  });
});

test('new rows that plainly show another notation are read by it', async () => {
  const { model } = await discretize({ x: ['1.5', '9.5'] }, { cuts: [5] });
  expect((await applyDiscretizer({ x: ['2,5', '7,125'] }, model)).data.x).toEqual(
    model.columns[0].labels,
  );
});

test('text among numbers is missing, with a warning that asks for no option', async () => {
  const { model } = await discretize({ x: [1, 9] }, { cuts: [5] });
  const { data, warnings } = await applyDiscretizer([{ x: 'unknown' }], model);
  expect([data.x, warnings.map(({ code }) => code)]).toEqual([[null], ['stray-text']]);
  expect(warnings[0].message).not.toMatch(/types/);
});

test('a row may lack a selected key', async () => {
  const rows = times(40, (i) => ({ ...(i % 2 && { a: i }), b: i % 2, y: i % 2 }));
  const selector = await new FeatureSelector({ score: 'infoGain', k: 2 }).fit(rows, 'y');
  expect(await selector.transform([rows[0]])).toEqual([{ b: 0 }]);
  expect(selector.warnings.map(({ code }) => code)).not.toContain('absent-key');
  expect(await selector.transform([{ a: 1 }])).toEqual([{ a: 1 }]);
  expect(selector.warnings).toContainEqual(
    expect.objectContaining({ code: 'absent-key', column: 'b' }),
  );
});

describe('saved models', () => {
  const saved = (name) =>
    JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8'));
  const row = new Blob(['price,day\n11.696,03/11/2024']);

  test('of version 1 become version 2, and lose nothing', async () => {
    const [discretizer, selector] = [saved('discretizer-v1'), saved('selector-v1')];
    const data = Object.fromEntries(discretizer.columns.map(({ name }) => [name, [1]]));
    expect((await applyDiscretizer(data, discretizer)).model).toEqual({
      ...discretizer,
      version: 2,
    });
    expect(FeatureSelector.fromJSON(selector).toJSON()).toEqual({ ...selector, version: 2 });
  });

  test('of version 2 open with their formats', async () => {
    expect((await applyDiscretizer(row, saved('discretizer-v2'))).data).toEqual({
      price: ['(5000, Inf]'],
      day: ['(2024-06-30, Inf]'],
    });
    expect(await FeatureSelector.fromJSON(saved('selector-v2')).transform(row)).toEqual({
      day: [new Date('2024-11-03')],
      price: new Float64Array([11_696]),
    });
  });
});
