import { isUtf8 } from 'node:buffer';
import { dsvFormat } from 'd3-dsv';
import fc from 'fast-check';
import { read } from '../support/csv.js';
import { seeded, times } from '../support/random.js';

const pieces = [
  'a',
  'Z',
  'é',
  '€',
  '😀',
  ' ',
  ',',
  ';',
  '|',
  '\t',
  '"',
  '""',
  '\n',
  '\r\n',
  '\r',
  '1',
];
// The letters at the ends keep a label from being trimmed, or from being a number.
const label = fc
  .array(fc.constantFrom(...pieces), { maxLength: 40 })
  .map((parts) => `q${parts.join('')}q`);
const number = fc.oneof(
  fc.integer().map(String),
  fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map(String),
  fc
    .tuple(fc.integer(), fc.integer({ min: 0, max: 12 }))
    .map(([n, places]) => (n / 10 ** places).toFixed(places)),
);

const table = fc.integer({ min: 1, max: 30 }).chain((rows) => {
  const cells = (cell) =>
    fc.array(fc.oneof({ arbitrary: cell, weight: 9 }, fc.constant('')), {
      minLength: rows,
      maxLength: rows,
    });
  const first = fc.array(label, { minLength: rows, maxLength: rows });
  return fc.tuple(
    first,
    fc.array(fc.oneof(cells(label), cells(number)), { minLength: 1, maxLength: 5 }),
  );
});

const dialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  quoteAll: fc.boolean(),
  endsWithLineEnd: fc.boolean(),
});

function write(rows, { delimiter, lineEnd, quoteAll, endsWithLineEnd }) {
  const cell = (text) =>
    quoteAll ? `"${text.replaceAll('"', '""')}"` : dsvFormat(delimiter).formatValue(text);
  return (
    rows.map((row) => row.map(cell).join(delimiter)).join(lineEnd) +
    (endsWithLineEnd ? lineEnd : '')
  );
}

function byD3(text, delimiter) {
  const [names, ...rows] = dsvFormat(delimiter).parseRows(text);
  const value = (cell) => (cell === '' ? null : cell.startsWith('q') ? cell : Number(cell));
  return { names, columns: names.map((_, column) => rows.map((row) => value(row[column]))) };
}

async function* cutAnywhere(bytes, random) {
  for (let at = 0; at < bytes.length;) yield bytes.subarray(at, (at += 1 + random.below(9)));
}

test('a well-formed file reads as d3-dsv reads it, however it is cut', async () => {
  const agrees = async ([first, others], format, seed) => {
    const columns = [first, ...others];
    const rows = [
      columns.map((_, i) => `c${i}`),
      ...first.map((_, row) => columns.map((cells) => cells[row])),
    ];
    const text = write(rows, format);
    const { names, columns: found } = await read(cutAnywhere(Buffer.from(text), seeded(seed)));
    expect({ names, columns: found }).toEqual(byD3(text, format.delimiter));
  };
  await fc.assert(fc.asyncProperty(table, dialect, fc.nat(), agrees), { seed: 1, numRuns: 300 });
});

test("the engine's own block border may fall on any byte of a row", async () => {
  const row = '"q😀""\r\nq",-1.5,qé\r\n';
  const rows = row.repeat(7000);
  for (let shift = 0; shift < Buffer.byteLength(row); shift++) {
    const text = `a,b,c${'c'.repeat(shift)}\r\n${rows}`;
    const expected = JSON.stringify(byD3(text, ','));
    for (const source of [text, Buffer.from(text)]) {
      const { names, columns } = await read(source);
      expect(JSON.stringify({ names, columns }) === expected).toBe(true);
    }
  }
});

test.each([1, 2])(
  'a file of many blocks reads as d3-dsv reads it on %i threads',
  async (threads) => {
    const random = seeded(threads);
    const labels = fc.sample(label, { seed: 2, numRuns: 500 });
    const numbers = fc.sample(number, { seed: 3, numRuns: 5000 });
    const rows = times(70_000, (row) => [
      random.pick(labels),
      random.pick(numbers),
      `q${row}`,
      random.pick(numbers),
    ]);
    const text = write([['a', 'b', 'c', 'd'], ...rows], { delimiter: ',', lineEnd: '\r\n' });
    const { names, columns } = await read(text, { threads });
    expect(JSON.stringify({ names, columns }) === JSON.stringify(byD3(text, ','))).toBe(true);
  },
);

test('bytes are refused exactly where they are not UTF-8', async () => {
  const odd = fc.constantFrom(
    0x80,
    0xa0,
    0xbf,
    0xc0,
    0xc1,
    0xc2,
    0xdf,
    0xe0,
    0xed,
    0xf0,
    0xf4,
    0xf5,
  );
  const valid = fc.constantFrom('a', 'é', 'Ж', '€', '😀').map((text) => [...Buffer.from(text)]);
  const parts = fc.array(
    fc.oneof({ arbitrary: valid, weight: 40 }, fc.array(odd, { maxLength: 3 })),
    { maxLength: 90, size: 'max' },
  );
  await fc.assert(
    fc.asyncProperty(parts, async (bytes) => {
      const file = Buffer.concat([
        Buffer.from('name\nfirst\nq'),
        Buffer.from(bytes.flat()),
        Buffer.from('q\n'),
      ]);
      const outcome = await read(file).then(
        () => 'read',
        ({ code }) => code,
      );
      expect(outcome).toBe(isUtf8(file) ? 'read' : 'invalid-encoding');
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a large file may start to have line ends in its cells anywhere', async () => {
  for (const firstLong of [0, 9000, 60_000]) {
    const note = (row) => (row < firstLong ? `q${row}` : `q\n1,q\n${row},""\nq`);
    const rows = [['n', 'note'], ...times(70_000, (row) => [String(row), note(row)])];
    const text = write(rows, { delimiter: ',', lineEnd: '\n' });
    expect(await read(text)).toMatchObject(byD3(text, ','));
  }
});
