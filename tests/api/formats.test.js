import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  applyDiscretizer,
  discretize,
  FeatureSelector,
  loadTable,
  rankFeatures,
  readCsv,
} from 'infogain';
import { notices, read } from '../support/csv.js';
import { everyFunction, noisyTable } from '../support/every-function.js';
import * as files from '../support/files.js';
import { times } from '../support/random.js';
import { attributesOf, failureOf } from '../support/tables.js';

const { saved, savedBytes, shopFiles } = files;
const blobOf = (contents) => new Blob([contents]);
const byName = ({ names, columns }) =>
  Object.fromEntries(names.map((name, i) => [name, columns[i]]));

describe('one table, as pandas, pyarrow, Polars, DuckDB and LibreOffice save it', () => {
  test('is there in every format', () => expect(shopFiles.length).toBeGreaterThan(15));

  test.each(shopFiles)('%s has the cells and the ranking of its CSV', async (name) => {
    expect(await read(saved(name))).toEqual(await read(saved('shops.csv')));
    const rank = (file) => rankFeatures(saved(file), { target: 'churn' });
    expect(await rank(name)).toEqual(await rank('shops.csv'));
  });

  test.each([
    ['shops.csv', 'csv'],
    ['shops-pandas.csv.gz', 'csv'],
    ['shops-duckdb.parquet', 'parquet'],
    ['shops-pandas.xlsx', 'xlsx'],
    ['shops-polars.arrows', 'arrow'],
    ['shops-duckdb.jsonl.gz', 'json'],
  ])('%s is %s from a Blob, bytes, a stream or a file, and takes `types`', async (name, format) => {
    const folder = mkdtempSync(join(tmpdir(), 'infogain-'));
    writeFileSync(join(folder, 'table'), savedBytes(name));
    const file = await openAsBlob(join(folder, 'table'));
    const expected = await read(saved('shops.csv'), { types: { price: 'categorical' } });
    for (const source of [savedBytes(name), saved(name).stream(), file])
      expect((await read(source, { types: { price: 'categorical' } })).kinds).toEqual(
        expected.kinds,
      );
    expect((await loadTable(file)).format).toBe(format);
    rmSync(folder, { recursive: true });
  });

  test.each([
    'shops-duckdb.parquet',
    'shops-polars.arrows',
    'shops-pandas.json',
    'shops-pandas.xlsx',
  ])('%s takes `missing` and `alsoMissing`, for numbers and for text', async (name) => {
    for (const options of [{ missing: ['3', 'café 😀'] }, { alsoMissing: ['west', '4'] }]) {
      const expected = await read(saved('shops.csv'), options);
      expect(expected).not.toEqual(await read(saved('shops.csv')));
      expect(await read(saved(name), options)).toEqual(expected);
    }
  });

  test('a model keeps the `missing` that its Parquet file was read with', async () => {
    const fit = (name) =>
      discretize(saved(name), { target: 'churn', csv: { missing: ['3', 'west'] } });
    expect((await fit('shops-duckdb.parquet')).model).toEqual((await fit('shops.csv')).model);
  });

  test('a model that was fitted on one format applies to another', async () => {
    const [csv, parquet] = [saved('shops.csv'), saved('shops-duckdb.parquet')];
    const { model } = await discretize(csv, { target: 'churn' });
    expect(await applyDiscretizer(parquet, model)).toEqual(await applyDiscretizer(csv, model));
    const selector = await new FeatureSelector({ score: 'infoGain', k: 4 }).fit(csv, 'churn');
    for (const name of ['shops-duckdb.parquet', 'shops-polars.jsonl'])
      expect(await selector.transform(saved(name))).toEqual(await selector.transform(csv));
  });
});

describe('a larger table', () => {
  const columns = noisyTable(30_000, 4);
  const csv = [Object.keys(columns), ...files.rowsOf(columns).map(Object.values)].join('\n');
  const writers = {
    gzip: () => gzipSync(csv, { level: 1 }),
    Parquet: () => files.parquetOf(columns, { rowGroupSize: 7000 }),
    'gzipped Parquet': () => gzipSync(files.parquetOf(columns), { level: 1 }),
    Arrow: () => files.arrowOf(columns),
    JSON: () => JSON.stringify(files.rowsOf(columns), null, 1),
    'JSON Lines': () => files.jsonLinesOf(columns),
    xlsx: () => files.workbookOf({ Data: files.sheetOf(columns) }, { level: 1 }),
  };

  test.each(Object.keys(writers))(
    'in %s ranks alike, reports progress and aborts',
    async (format) => {
      const [blob, seen] = [blobOf(writers[format]()), []];
      const ranking = await rankFeatures(blob, {
        target: 'y',
        onProgress: (step) => seen.push(step),
      });
      expect(ranking).toEqual(await rankFeatures(columns, { target: 'y' }));
      expect(seen.length).toBeGreaterThan(0);
      expect(seen.filter(({ done, total }) => !(done <= total))).toEqual([]);

      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: () => controller.abort('enough') };
      expect(await failureOf(readCsv(blob, options))).toBe('enough');
    },
  );

  test('gzip is read again for each batch, so that it is never held whole', async () => {
    const [blob, seen] = [blobOf(writers.gzip()), []];
    const options = { csv: { memoryBudget: 1 }, onProgress: (step) => seen.push(step) };
    expect(await rankFeatures(blob, { target: 'y', ...options })).toEqual(
      await rankFeatures(columns, { target: 'y' }),
    );
    expect(seen.filter(({ done }) => done === blob.size)).toHaveLength(5);
  });

  test('gzip that expands a thousand times is read, if it stays under the limit', async () => {
    const table = await readCsv(gzipSync(`a,b\n${'0,1\n'.repeat(1e6)}`));
    expect(table.rows).toBe(1e6);
    table.dispose();
  });

  test.each([{}, { missing: ['0'] }, { decimal: ',' }])(
    'of Parquet, only the columns that are asked for are read, and a wide one in few reads, with %j',
    async (csv) => {
      const blob = blobOf(files.parquetOf(noisyTable(2000, 300), { rowGroupSize: 1000 }));
      let sizes = [];
      blob.slice = (...range) => {
        const slice = Blob.prototype.slice.call(blob, ...range);
        sizes.push(slice.size);
        return slice;
      };
      await rankFeatures(blob, { target: 'y', features: ['c7', 'c200'], csv });
      expect(sizes.reduce((a, b) => a + b)).toBeLessThan(blob.size / 10);
      sizes = [];
      await rankFeatures(blob, { target: 'y', csv });
      expect(sizes.length).toBeLessThan(40);
    },
  );
});

test.each(Object.keys(everyFunction))('%s takes Parquet, `sheet` and `transpose`', async (name) => {
  const columns = noisyTable(60, 4);
  // A search's result repeats its options, as `call`.
  const run = async (...given) => ({ ...(await everyFunction[name](...given)), call: null });
  const expected = await run(columns);
  expect(await run(blobOf(files.parquetOf(columns)))).toEqual(expected);
  const book = blobOf(
    files.workbookOf({ First: files.sheetOf({ a: [1], b: [2] }), Data: files.sheetOf(columns) }),
  );
  expect(await run(book, { sheet: 'Data' })).toEqual(expected);
  expect(await run(book, { csv: { sheet: 2 } })).toEqual(expected);
  const turned = Object.entries(columns).map(([column, cells]) => [column, ...cells]);
  expect(await run(blobOf(turned.join('\n')), { transpose: true })).toEqual(expected);
});

describe.each(['rare.parquet', 'rare.arrow'])('%s', (name) => {
  test('has its rarer types read, and nested and binary columns left out', async () => {
    const table = await read(saved(name));
    expect(byName(table)).toEqual({
      wide: ['9007199254740993', '9007199254740994', null],
      unsigned: [2 ** 32 - 1, 0, 7],
      unsigned64: ['18446744073709551615', '0', '7'],
      tiny: [-128, null, 127],
      single: [1.5, null, -Infinity],
      half: [1.5, -2, 0.25],
      money: [-1.25, null, 3],
      zoned: ['1969-12-31T23:59:59.999Z', '2023-11-14T22:13:20.002Z', null],
      nothing: [null, null, null],
    });
    expect(table.warnings.map(({ column }) => column)).toEqual(['tags', 'place', 'image']);
  });

  test('warns of a nested column in a ranking, and refuses one that is named', async () => {
    expect((await rankFeatures(saved(name), { target: 'half' })).warnings).toContainEqual({
      code: 'skipped-column',
      column: 'tags',
      message: expect.stringMatching(/"tags" holds nested/),
    });
    for (const options of [{ target: 'tags' }, { target: 'half', features: ['place'] }])
      await expect(rankFeatures(saved(name), options)).rejects.toThrow(/holds nested/);
  });
});

test("Parquet's UUIDs are labels", async () => {
  const { columns } = await read(saved('uuid-duckdb.parquet'));
  expect(columns).toEqual([['00000000-0000-0000-0000-0000000000ff']]);
});

describe('JSON', () => {
  const readJson = (text, options) => read(blobOf(text), options);

  test.each([
    '[{"a":1,"b":"x"},{"b":"y"}]',
    '\ufeff [\r\n {"a": 1, "b": "x"},\r\n {"a": null, "b": "y"}\r\n]\r\n',
    '{"a":1,"b":"x"}\n\n{"b":"y","a":NaN}',
    '{\n  "a": "1",\n  "b": "x"\n}\n{\n  "b": "y"\n}\n',
  ])('%j', async (text) => {
    expect(byName(await readJson(text))).toEqual({ a: [1, null], b: ['x', 'y'] });
  });

  test('keeps the order of its keys, and every digit of an ID', async () => {
    const { names, columns } = await readJson(
      '{"id":9007199254740993,"2020":-Infinity,"__proto__":"a: NaN","x":0.12345678901234567}',
    );
    expect(names).toEqual(['id', '2020', '__proto__', 'x']);
    expect(columns).toEqual([['9007199254740993'], [-Infinity], ['a: NaN'], [0.12345678901234566]]);
  });

  test('may have quotes, braces and accents wherever a block ends', async () => {
    const rows = times(40_000, (i) => ({ a: `${'é}'.repeat(i % 5)}\\"{${i % 7}` }));
    const { columns } = await readJson(JSON.stringify(rows));
    expect(columns[0].join() === rows.map(({ a }) => a).join()).toBe(true);
  });

  test('takes `decimal` and `dateOrder` for its text, and not for its numbers', async () => {
    const text = '[{"a":"1,234","b":1.125,"c":"03/04/2024"},{"a":1.5,"b":2,"c":null}]';
    expect(byName(await readJson(text, { decimal: ',', dateOrder: 'dmy' }))).toEqual({
      a: [1.234, 1.5],
      b: [1.125, 2],
      c: ['2024-04-03T00:00:00.000Z', null],
    });
  });

  test('has its nested columns left out, and takes `encoding`', async () => {
    const text = '[{"a":"é","b":1},{"a":"è","b":{"c":[2]}}]';
    const table = await readJson(Buffer.from(text, 'latin1'), { encoding: 'latin1' });
    expect([byName(table), notices(table)]).toEqual([{ a: ['é', 'è'] }, ['skipped-column']]);
    const error = await failureOf(readJson(Buffer.from(text, 'latin1')));
    expect(error.code).toBe('invalid-encoding');
  });

  test.each(['[id],[name]\n1,a', 'PARENT,PAR1\n1,a', '{a},b\n1,a'])('%j is CSV', async (text) => {
    expect((await readJson(text)).columns).toEqual([[1], ['a']]);
  });
});

describe('`transpose`', () => {
  const genes = 'gene;s1;s2;s3\nclass;ALL;ALL;AML\nTP53;1,5;NA;2,5\n007;01;02;03\nTotal;1;2;3\n';
  const expected = {
    gene: ['s1', 's2', 's3'],
    class: ['ALL', 'ALL', 'AML'],
    TP53: [1.5, null, 2.5],
    '007': ['01', '02', '03'],
    Total: [1, 2, 3],
  };

  test('types each row as a column, and still skips a title', async () => {
    const table = await read(`# counts\n${genes}`, { transpose: true });
    expect([byName(table), notices(table)]).toEqual([expected, ['skipped-title@1']]);
    expect(await read(gzipSync(genes), { transpose: true })).toMatchObject({ names: table.names });
  });

  test('keeps a header of repeated classes as it is', async () => {
    const table = await read('type,tumour,tumour,normal\ng1,1,2,3\ng2,4,5,6', { transpose: true });
    expect(table.columns[0]).toEqual(['tumour', 'tumour', 'normal']);
  });

  test('takes samples that are numbered, and a row of classes under them', async () => {
    const table = await read(',1,2,3\nclass,a,a,b\ng1,1.5,2,3\ng2,4,5,6', { transpose: true });
    expect([table.names, table.columns.slice(0, 2), table.warnings]).toEqual([
      ['x0', 'class', 'g1', 'g2'],
      [
        [1, 2, 3],
        ['a', 'a', 'b'],
      ],
      [],
    ]);
  });

  test("takes R's header, which lacks a name for the names", async () => {
    const table = await read('"ALL"\t"ALL"\t"AML"\n"g1"\t1\t2\t3\n"g2"\t4\t5\t6\n', {
      transpose: true,
    });
    expect(byName(table)).toEqual({ x0: ['ALL', 'ALL', 'AML'], g1: [1, 2, 3], g2: [4, 5, 6] });
  });

  test('gives `types`, `missing` and `header` to the new columns', async () => {
    const options = { transpose: true, types: { '007': 'numeric' }, missing: ['AML'] };
    expect(byName(await read(genes, options))).toMatchObject({
      '007': [1, 2, 3],
      class: ['ALL', 'ALL', null],
    });
    const bare = await read('1,2\n3,4\n5,6', { transpose: true, header: false });
    expect(byName(bare)).toEqual({ x0: [1, 2], x1: [3, 4], x2: [5, 6] });
  });

  test('turns any form of data, by its first column of text', async () => {
    const columns = { s1: [1.5, 4], s2: [null, 5], gene: ['g1', 'g2'] };
    const forms = [columns, files.rowsOf(columns), blobOf(files.parquetOf(columns))];
    for (const data of [...forms, await loadTable(columns)]) {
      expect(await (await loadTable(data, { transpose: true })).toColumns()).toEqual({
        gene: ['s1', 's2'],
        g1: Float64Array.of(1.5, NaN),
        g2: Float64Array.of(4, 5),
      });
    }
    const matrix = await loadTable(
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
      { transpose: true },
    );
    expect(await matrix.toColumns()).toEqual({
      x0: Float64Array.of(1, 2, 3),
      x1: Float64Array.of(4, 5, 6),
    });
  });

  test('is kept by a selector, and can be turned off for one call', async () => {
    const options = { transpose: true, score: 'infoGain', features: ['Total'], k: 1 };
    const selector = await new FeatureSelector(options).fit(blobOf(genes), 'class');
    const copy = FeatureSelector.fromJSON(selector.toJSON());
    expect(await copy.transform(blobOf(genes))).toEqual({ Total: Float64Array.of(1, 2, 3) });
    expect(await copy.transform([{ Total: 4 }], { transpose: false })).toEqual([{ Total: 4 }]);
  });

  test('takes a vector as the target, and refuses a sparse matrix', async () => {
    const options = { transpose: true, target: ['a', 'a', 'b'], features: ['TP53'] };
    expect(attributesOf(await rankFeatures(blobOf(genes), options))).toEqual(['TP53']);
    const sparse = { format: 'csc', shape: [1, 1], indptr: [0, 0], indices: [], data: [] };
    await expect(loadTable(sparse, { transpose: true })).rejects.toThrow(/Swap its `shape`/);
  });
});
