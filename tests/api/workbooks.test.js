import { applyDiscretizer, discretize, loadTable, readCsv } from 'infogain';
import { notices, read } from '../support/csv.js';
import { saved, sheetOf, workbookOf } from '../support/files.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const report = saved('report-libreoffice.xlsx');
const columnOf = ({ names, columns }, name) => columns[names.indexOf(name)];

describe('a report that LibreOffice saved', () => {
  test('opens at its first sheet with a table, and names them all', async () => {
    expect(await loadTable(report)).toMatchObject({
      format: 'xlsx',
      sheets: ['Lookup', 'Notes', 'Sales', 'Scores', 'Empty'],
      sheet: 'Sales',
    });
  });

  test('has its title and total skipped, by their rows', async () => {
    expect(notices(await read(report))).toEqual(['skipped-title@1', 'skipped-footer@12']);
    expect((await readCsv(report, { skipRows: 2, skipFooter: 0 })).rows).toBe(9);
  });

  test("has dates, percentages, codes, formulas' values, errors and merged cells", async () => {
    const table = await read(report);
    expect(table.names.join()).toBe('region,zip,opened,units,margin,per unit,opens,kind');
    expect(columnOf(table, 'region')).toEqual(times(8, (row) => (row < 4 ? 'North' : 'South')));
    expect(columnOf(table, 'zip')[0]).toBe('02134');
    expect(columnOf(table, 'opened')[4]).toBe('2020-02-29T00:00:00.000Z');
    expect(columnOf(table, 'units')).toEqual(times(8, (row) => 2 * row));
    expect(columnOf(table, 'margin')).toEqual(times(8, (row) => (row + 1) / 8));
    expect(columnOf(table, 'per unit').slice(0, 3)).toEqual([null, 6, 3]);
    expect(columnOf(table, 'kind')).toEqual(times(8, (row) => (row < 4 ? 'small' : 'big')));
    const clock = await read(
      ['opens', ...times(8, (row) => `${`0${8 + row}`.slice(-2)}:30:00`)].join('\n'),
    );
    expect(columnOf(table, 'opens')).toEqual(clock.columns[0]);
  });

  test('has a merged header read as its CSV would be', async () => {
    const rows = times(8, (row) => [`p${row}`, row, 9 - row, row % 3]);
    const csv = ['Pupil,Scores,,', ',maths,art,music', ...rows].join('\n');
    const table = await read(report, { sheet: 'Scores' });
    expect(table).toEqual(await read(csv));
    expect(table.names[0]).toBe('Pupil');
    expect(table.columns[1]).toEqual(times(8, (row) => row));
  });

  test.each(['Lookup', ' lookup', 1, '1'])(
    'gives a hidden sheet for `sheet: %j`',
    async (sheet) => {
      expect((await read(report, { sheet })).columns).toEqual([[1], [2]]);
    },
  );

  test.each([
    ['Score', 'invalid-option', /no sheet "Score".*"Scores"/],
    [6, 'invalid-option', /no sheet 6.*"Lookup", "Notes"/],
    [0, 'invalid-option', /its number from 1/],
    ['Empty', 'no-rows', /"Empty" of the workbook is empty/],
  ])('refuses `sheet: %j`', async (sheet, code, message) => {
    const error = await failureOf(loadTable(report, { sheet }));
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
  });
});

test('dates from 1904 are the same dates, and formulas without values get a warning', async () => {
  const table = await read(saved('report-openpyxl-1904.xlsx'));
  expect(columnOf(table, 'opened')).toEqual(columnOf(await read(report), 'opened'));
  expect(notices(table)).toContain('uncomputed-formulas');
});

test.each([undefined, ','])(
  '1.125 is itself beside decimal commas, with `decimal: %j`',
  async (decimal) => {
    expect((await read(saved('commas-libreoffice.xlsx'), { decimal })).columns).toEqual([
      [1.125, 3.375],
      [2.5, 4.25],
    ]);
  },
);

test('a model from a file with decimal commas takes the numbers of a sheet as they are', async () => {
  const training = new Blob(['x;y\n1,125;a\n1,5;a\n7,5;b\n8,25;b\n']);
  const { model, data } = await discretize(training, {
    target: 'y',
    method: 'equalFrequency',
    bins: 2,
  });
  const book = new Blob([workbookOf({ Data: sheetOf({ x: [1.125, 1.5, 7.5, 8.25] }) })]);
  expect((await applyDiscretizer(book, model)).data.x).toEqual(data.x);
});

test('numbers are plain in names, labels and warnings', async () => {
  const rows = {
    id: ['a', 'b', 'c', 'Total'],
    400.125: [1.5, 2.25, 3, 6.75],
    grade: [1.5, 'x', 'y', ''],
  };
  const table = await read(
    workbookOf({
      Data: sheetOf(rows).replace(/ t="inlineStr"><is><t>400.125<\/t><\/is>/, '><v>400.125</v>'),
    }),
    { header: true },
  );
  expect([table.names, table.columns[2]]).toEqual([
    ['id', '400.125', 'grade'],
    ['1.5', 'x', 'y'],
  ]);
  expect(table.warnings[0].message).toMatch(/"Total, ?6.75,"/);
});

test('a much larger sheet that was passed over gets a warning', async () => {
  const book = workbookOf({
    Cover: sheetOf({ Author: ['Year'], Ada: [2024] }),
    Data: sheetOf({ a: times(50, (i) => i), b: times(50, (i) => i % 3) }),
  });
  expect(notices(await read(book))).toContain('larger-sheet');
  expect(notices(await read(book, { sheet: 'Cover' }))).not.toContain('larger-sheet');
});

test('cells may lack addresses, and have prefixes, runs, readings and escapes', async () => {
  const text = (inside) => `<x:c t="inlineStr"><x:is>${inside}</x:is></x:c>`;
  const rows = [
    text('<t>name</t>') + text('<t>n</t>'),
    text('<r><t>a&amp;</t></r><r><t><![CDATA[<b&amp;>]]></t></r><rPh><t>no</t></rPh>') +
      '<c><v>1E-3</v></c>',
    text('<t>&#128512;_x0041__x005F_x0041_</t>') + '<c><v>0.10000000000000001</v></c>',
  ];
  const book = workbookOf(
    { Data: rows.map((row) => `<x:row>${row}</x:row>`).join('') },
    { level: 0 },
  );
  expect((await read(book)).columns).toEqual([
    ['a&<b&amp;>', '😀A_x0041_'],
    [0.001, 0.1],
  ]);
});

test('a stray cell in the last row costs little', async () => {
  const stray = '<row r="1048576"><c r="A1048576"><v>3</v></c></row>';
  const table = await read(workbookOf({ Data: sheetOf({ a: [1, 2], b: [4, 5] }) + stray }));
  expect(table.columns[0]).toEqual([1, 2, 3]);
});
