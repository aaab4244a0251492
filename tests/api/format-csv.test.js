import { formatCsv, readCsv } from 'infogain';

test('every kind of cell is written so that the reader reads it back', async () => {
  const columns = {
    number: [-1.5, Infinity, NaN],
    'a "text", too': ['x,y', 'two\nlines', null],
    date: [new Date('2024-03-01'), new Date('2024-03-01T12:30:00.250Z'), null],
  };
  const rows = [0, 1, 2].map((row) => Object.values(columns).map((cells) => cells[row]));
  const table = await readCsv(formatCsv([Object.keys(columns), ...rows, rows[0]]));
  const read = await table.toColumns(undefined, { rows: [0, 1] });
  for (const [name, cells] of Object.entries(columns))
    expect([...read[name]]).toEqual(cells.slice(0, 2));
  expect(formatCsv([rows[2], [true, 7n, undefined], [null]])).toBe(',,\ntrue,7,\n""\n');
});

test.each([
  ['=1+1', "'=1+1"],
  [' @x', "' @x"],
  ['a;+b', "a;'+b"],
  ['a\r-b', `"a\r'-b"`],
  ['\tx', "'\tx"],
  ['＝1', "'＝1"],
  ['-12.5', '-12.5'],
  ['a-b', 'a-b'],
])('the text %j is written %j, which is no formula', (text, written) => {
  expect(formatCsv([[text]])).toBe(`${written}\n`);
});

test.each([
  ['a,b', /array of arrays of cells, not "a,b"/],
  [[{ a: 1 }], /not a row that is/],
  [[[1, {}]], /A cell must be/],
])('%j is refused', (rows, message) => {
  expect(() => formatCsv(rows)).toThrow(message);
});
