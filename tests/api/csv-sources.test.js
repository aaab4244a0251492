import { createReadStream, mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { discretize, rankFeatures, readCsv, selectFeatures } from 'infogain';
import Papa from 'papaparse';
import { notices, read } from '../support/csv.js';
import { seeded, times } from '../support/random.js';
import {
  describeWithReference,
  failureOf,
  fixtureText,
  reference,
  referenceNames,
} from '../support/tables.js';

const random = seeded(7);
const rows = times(30_000, (row) => {
  const y = random.below(2);
  const numbers = times(6, (i) => (random.normal() + (i % 2) * y).toFixed(2));
  const late = row === 29_999 ? '007' : random.below(9);
  return [...numbers, random.pick(['é😀', '"a,\r\nb"', 'NA']), late, `id${row}`, y].join(',');
});
const text = `a,b,c,d,e,f,label,late,id,y\r\n${rows.join('\r\n')}`;
const bytes = new TextEncoder().encode(text);

const folder = mkdtempSync(join(tmpdir(), 'infogain-'));
const path = join(folder, 'table.csv');
beforeAll(() => writeFileSync(path, bytes));
afterAll(() => rmSync(folder, { recursive: true }));

/** A Blob that notes the slices that are read from it. */
function watched(contents) {
  const blob = new Blob([contents]);
  const slices = [];
  blob.slice = (begin, end) => (
    slices.push([begin, end]),
    Blob.prototype.slice.call(blob, begin, end)
  );
  // The first look at its top is for the dialect.
  return { blob, slices, passes: () => slices.filter(([begin]) => begin === 0).length - 1 };
}

async function* inPieces(whole, size) {
  for (let at = 0; at < whole.length; at += size) yield whole.slice(at, at + size);
}

async function* inOneBuffer() {
  const buffer = Buffer.alloc(1000);
  for await (const piece of inPieces(bytes, 1000))
    yield (buffer.set(piece), buffer.subarray(0, piece.length));
}

describe('sources', () => {
  let expected;
  beforeAll(async () => (expected = JSON.stringify(await read(text))));

  test.each([
    ['a Blob', () => new Blob([text])],
    ['a file opened as a Blob', () => openAsBlob(path)],
    ['an ArrayBuffer', () => bytes.slice().buffer],
    [
      'a view within a buffer',
      () => new DataView(Uint8Array.from([0, ...bytes, 0]).buffer, 1, bytes.length),
    ],
    ['a web stream', () => new Blob([text]).stream()],
    ['a Node stream', () => createReadStream(path)],
    ['pieces of text, cut within pairs', () => inPieces(text, 101)],
    ['a stream that uses one buffer again', inOneBuffer],
  ])('%s reads as the text does', async (_, make) => {
    expect(JSON.stringify(await read(await make())) === expected).toBe(true);
  });

  test('`encoding` decodes, and names the line that it cannot', async () => {
    const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
    expect(JSON.stringify(await read(utf16, { encoding: 'utf-16le' })) === expected).toBe(true);
    const latin = Buffer.from('a\ncaf\xe9', 'latin1');
    expect((await read(latin, { encoding: 'windows-1252' })).columns).toEqual([['café']]);
    expect((await read('a\ncafé', { encoding: 'windows-1252' })).columns).toEqual([['café']]);
    const broken = Buffer.from('a\r\nb\r\n\ud800c\r\n', 'utf16le');
    await expect(readCsv(broken, { encoding: 'utf-16le' })).rejects.toMatchObject({
      code: 'invalid-encoding',
      line: 3,
    });
  });

  test('a file is read to its end, though Node gives the size of one past 4 GB as too small', async () => {
    const blob = Object.defineProperty(await openAsBlob(path), 'size', { value: 1000 });
    expect((await readCsv(blob)).rows).toBe(rows.length);
  });

  test('anything else, and a stream that fails, is refused', async () => {
    await expect(readCsv(Promise.resolve(''))).rejects.toThrow(/await/);
    await expect(readCsv(createReadStream(join(folder, 'absent.csv')))).rejects.toMatchObject({
      code: 'invalid-data',
    });
    await expect(readCsv(inPieces([1, 2], 1))).rejects.toThrow(/not bytes or text/);
  });

  test('progress rises to the size, and an abort stops the reading', async () => {
    const seen = [];
    await readCsv(bytes, { onProgress: (progress) => seen.push(progress) });
    expect(seen[0].done).toBeLessThan(bytes.length);
    expect(seen.at(-1)).toEqual({ phase: 'reading', done: bytes.length, total: bytes.length });

    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort('enough') };
    expect(await failureOf(readCsv(bytes, options))).toBe('enough');
  });
});

describe('a Blob handed to a function', () => {
  test('ranks as its rows of strings do', async () => {
    const ranking = await rankFeatures(new Blob([text]), { target: 'y' });
    expect(await rankFeatures(csvParse(text), { target: 'y' })).toEqual(ranking);
    expect(await rankFeatures(Papa.parse(text, { header: true }).data, { target: 'y' })).toEqual(
      ranking,
    );
  });

  test('is read in slices', async () => {
    const { blob, slices } = watched(`x,y\n${'1000.5,a\n2000.5,b\n'.repeat(400_000)}`);
    expect((await rankFeatures(blob, { target: 'y' })).rows).toBe(800_000);
    expect(Math.max(...slices.map(([begin, end]) => end - begin))).toBeLessThan(blob.size / 1.5);
  });

  test('is read again only for a column that changed its kind', async () => {
    const whole = watched(text);
    await rankFeatures(whole.blob, { target: 'y' });
    expect(whole.passes()).toBe(2);

    const some = watched(text);
    await rankFeatures(some.blob, { target: 'y', features: ['a', 'label'] });
    expect(some.passes()).toBe(1);
  });

  test.each([1, 600_000])(
    'gives the same results within a budget of %i bytes',
    async (memoryBudget) => {
      for (const verb of [rankFeatures, selectFeatures, discretize]) {
        const { blob, passes } = watched(text);
        const batched = await verb(blob, { formula: 'y ~ .', csv: { memoryBudget } });
        expect(passes()).toBeGreaterThan(3);
        const whole = await verb(new Blob([text]), { target: 'y' });
        expect(JSON.stringify(batched) === JSON.stringify(whole)).toBe(true);
      }
    },
  );

  test('takes reading options and `types`, and passes on warnings', async () => {
    const blob = new Blob(['Title\nx;z;y\n1,5;007;a\n2,5;010;b\n']);
    const ranking = await rankFeatures(blob, {
      target: 'y',
      types: { x: 'categorical' },
      csv: { types: { z: 'numeric' } },
    });
    expect(ranking.features.map(({ kind }) => kind)).toEqual(['categorical', 'numeric']);
    expect(notices(ranking)).toEqual(['skipped-title@1']);
    expect(
      (
        await rankFeatures(blob, {
          target: ['p', 'q'],
          types: { target: 'categorical' },
          csv: { skipRows: 1 },
        })
      ).warnings,
    ).toEqual([]);
  });

  test('has a wrong target refused before it is read through', async () => {
    const { blob, passes } = watched(text);
    await expect(rankFeatures(blob, { target: 'Y' })).rejects.toThrow(/Did you mean "y"/);
    expect(passes()).toBe(0);
  });

  test('gives the published gain for iris', async () => {
    const { features } = await rankFeatures(new Blob([fixtureText('iris')]), { target: 'Species' });
    expect(features[0]).toMatchObject({
      attribute: 'Petal.Width',
      infoGain: expect.closeTo(0.955436, 6),
    });
  });
});

test('20,000 columns are read in order', async () => {
  const line = (cell) => times(20_000, cell).join(',');
  const source = [
    line((i) => `c${i}`),
    ...times(30, (row) => line((i) => (i % 7 ? i + row / 4 : `v${row}`))),
  ];
  const table = await readCsv(source.join('\n'));
  expect([table.rows, table.columns.length, table.warnings]).toEqual([30, 20_000, []]);
  const { c19998, c19999 } = await table.toColumns(['c19998', 'c19999']);
  expect([c19998[29], c19999[29]]).toEqual([19_998 + 29 / 4, 'v29']);
});

describeWithReference('the reference tables', () => {
  test.each(referenceNames)('%s ranks from its file as from its rows', async (name) => {
    const { text: source, expected } = reference(name);
    const options = { target: expected.target, binning: 'mdl' };
    const fromRows = await rankFeatures(csvParse(source), options);
    for (const threads of [1, 2])
      expect(await rankFeatures(new Blob([source]), { ...options, threads })).toEqual(fromRows);
  });
});
