import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import startSqlite from '@sqlite.org/sqlite-wasm';
import { applyDiscretizer, toSql } from 'infogain';
import { cellsOf, createTable, insertRow, sqlCases, tableName } from '../support/sql-cases.js';

/** Each opens a database in memory, and gives a function that runs a statement in it. */
const databases = {
  async sqlite() {
    const { oo1, capi } = await startSqlite({ print() {} });
    const database = new oo1.DB();
    return async (sql, cells) => {
      if (!cells) return database.selectArrays(sql);
      const statement = database.prepare(sql).bind(cells);
      // Its own binding wraps a whole number past 2^63.
      cells.forEach(
        (cell, i) =>
          typeof cell === 'number' && capi.sqlite3_bind_double(statement.pointer, i + 1, cell),
      );
      return statement.stepFinalize();
    };
  },
  async duckdb() {
    const connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
    const asText = (cell) => (cell === null ? null : String(cell));
    return async (sql, cells) =>
      (await connection.runAndReadAll(sql, cells?.map(asText))).getRows();
  },
};

describe.each(Object.keys(databases))('in %s', (name) => {
  let models, rows, run;
  beforeAll(async () => {
    ({ models, rows } = await sqlCases());
    run = await databases[name]();
    await run(createTable);
    for (const [id, row] of rows.entries()) await run(insertRow, cellsOf(row, id));
  });

  test('the models have every kind of bin', () => {
    expect(models.auto.columns.flatMap(({ readAs }) => readAs ?? [])).toEqual([
      'codes',
      'hour',
      'weekday',
      'month',
      'presence',
    ]);
    expect(models.optimal.columns.filter(({ cuts }) => cuts.length > 1).length).toBeGreaterThan(5);
  });

  const cases = ['optimal', 'listed', 'auto'].flatMap((method) =>
    ['standard', name].flatMap((dialect) =>
      ['label', 'index', 'woe'].map((as) => [method, dialect, as]),
    ),
  );
  test.each(cases)(
    'each row gets the bin of applyDiscretizer: %s, %s, %s',
    async (method, dialect, as) => {
      const model = models[method];
      const { data } = await applyDiscretizer(rows, model, { as });
      const found = await run(`${toSql(model, { table: tableName, as, dialect })} ORDER BY id`);
      model.columns.forEach((column, place) => {
        const both = rows.map((row, id) => [
          column.name,
          row[column.name],
          data[column.name][id],
          found[id][place],
        ]);
        expect(both.filter(([, , ours, theirs]) => ours !== theirs)).toEqual([]);
      });
    },
  );

  test('a column that the table lacks is an error', async () => {
    const model = { version: 2, columns: [{ name: 'absent', cuts: [1], labels: ['low', 'high'] }] };
    await expect(run(toSql(model, { table: ['main', tableName] }))).rejects.toThrow(/absent/);
  });
});

test('a model of the first version gives a plain statement', () => {
  const { columns } = JSON.parse(
    readFileSync(new URL('../fixtures/discretizer-v1.json', import.meta.url), 'utf8'),
  );
  expect(toSql({ version: 1, columns: columns.slice(3) }, { table: 'iris', dialect: 'sqlite' }))
    .toBe(`SELECT
  CASE
    WHEN "iris"."Petal.Width" <= 0.8e0 THEN '(-Inf,0.8]'
    WHEN "iris"."Petal.Width" <= 1.75e0 THEN '(0.8,1.75]'
    WHEN "iris"."Petal.Width" IS NULL OR CAST("iris"."Petal.Width" AS VARCHAR) = '' THEN NULL
    ELSE '(1.75, Inf]'
  END AS "Petal.Width"
FROM "iris"`);
});

test.each([
  [[], {}, /no columns/],
  [['a\0'], {}, /NUL/],
  [['a'], { as: 'woe' }, /no weights of evidence/],
  [['a'], { dialect: 'oracle' }, /`dialect`/],
  [['a'], { table: [] }, /`table`/],
])('the labels %j with %j are refused', (labels, options, message) => {
  const columns = labels.map((label) => ({ name: 'x', cuts: [], labels: [label] }));
  expect(() => toSql({ version: 2, columns }, options)).toThrow(message);
});
