import * as arquero from 'arquero';
import { FeatureSelector, rankFeatures, readCsv, toFormula } from 'infogain';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const data = { churn: [0, 1, 0], monthly_charges: [1, 2, 3], age: [3, 4, 4] };
const messageOf = async (promise) => (await failureOf(promise)).message;

test.each([
  'data.csv',
  'my data.XLSX',
  './data',
  'C:\\data\\table',
  'https://example.org/t?x=1,2',
  new URL('file:///t'),
])('%s is a path, and not data', async (path) => {
  expect(await messageOf(readCsv(path))).toMatch(/not a path.*openAsBlob/);
  expect(await messageOf(rankFeatures(path))).toMatch(/openAsBlob/);
});

test('a column of paths is data', async () => {
  expect((await readCsv('/file\ndata.csv')).rows).toBe(1);
});

describe('a suggestion', () => {
  test.each([
    ['Churn', 'churn'],
    ['chrun', 'churn'],
    ['aeg', 'age'],
    ['monthly charges', 'monthly_charges'],
    ['monthly', 'monthly_charges'],
  ])('for %s is %s', async (target, name) => {
    expect(await messageOf(rankFeatures(data, { target }))).toContain(`Did you mean "${name}"?`);
  });

  test.each([{ target: 'contract' }, { target: 'y' }, { weights: [] }, { unit: 'shannon' }])(
    'gives way to the choices for %j',
    async (options) => {
      const message = await messageOf(rankFeatures(data, options));
      expect(message).not.toMatch(/Did you mean/);
      expect(message).toMatch(/The choices are "/);
    },
  );

  test('lists only the first of many', async () => {
    const wide = Object.fromEntries(times(1010, (i) => [`c${i}`, [1]]));
    expect(await messageOf(rankFeatures(wide, { target: 'label' }))).toMatch(
      /"c9" and 1,000 others\.$/,
    );
  });
});

describe("another library's table", () => {
  class Tensor {
    kept = false;
    arraySync() {}
  }
  class Matrix {
    rows = 2;
    to2DArray() {}
  }
  class DataFrame {
    $isSeries = false;
    $columns = [];
  }
  class Grid {
    #cells = [];
    size = () => this.#cells.length;
  }

  test.each([
    [new Tensor(), /a tensor. Pass `await tensor.array\(\)`/],
    [new Matrix(), /`matrix.to2DArray\(\)`/],
    [new DataFrame(), /`dfd.toJSON\(frame\)`/],
    [new Grid(), /class "Grid".*array of row objects/],
  ])('is refused with the way to convert it', async (table, message) => {
    expect(await messageOf(rankFeatures(table, { target: 'x0' }))).toMatch(message);
    const selector = await new FeatureSelector({ score: 'infoGain', k: 1 }).fit(data, 'churn');
    expect(await messageOf(selector.transform(table))).toMatch(message);
  });

  test('is taken if its fields are columns', async () => {
    const table = Object.assign(new (class Customers {})(), data);
    expect((await rankFeatures(table, { target: 'churn' })).rows).toBe(3);
  });

  test('is taken from Arquero 5, whose columns have only `get`', async () => {
    const table = arquero.table(data).orderby('age');
    table.column = (name) => ({ length: 3, get: (row) => data[name][row] });
    const options = { target: 'churn' };
    expect(await rankFeatures(table, options)).toEqual(await rankFeatures(data, options));
  });
});

test('toFormula quotes every name that R would reject', () => {
  expect(toFormula(['m²', 'CO₂', '½', 'e\u0301', '..1', 'größe', '.x2'], 'y')).toBe(
    'y ~ `m²` + `CO₂` + `½` + `e\u0301` + `..1` + größe + .x2',
  );
});
