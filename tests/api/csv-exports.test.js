// Files as surveys, laboratories, R, SAS and statistical offices write them.

import { readFileSync } from 'node:fs';
import { discretize, informationGain, loadTable, rankFeatures, readCsv } from 'infogain';
import { notices, read } from '../support/csv.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const file = (name) =>
  new Blob([readFileSync(new URL(`../fixtures/exports/${name}`, import.meta.url))]);
const codes = ({ warnings }) => [...new Set(warnings.map(({ code }) => code))];
const fileOf = (cells) => ['x,k', ...cells.map((cell) => `"${cell}",a`)].join('\n');
const repeated = (cells, count = 20) => times(count, () => cells).flat();
const measured = (count) => times(count, (i) => 10.5 + i);

/** Reads the cells from a file, and checks that JavaScript strings give the same. */
async function column(cells, types) {
  const table = await read(fileOf(cells), { types });
  const [fromFile, fromStrings] = [
    await readCsv(fileOf(cells), { types }),
    await loadTable({ x: cells }, { types }),
  ];
  expect(await fromStrings.toColumns(['x'])).toEqual(await fromFile.toColumns(['x']));
  expect(codes(fromStrings)).toEqual(codes(table));
  return { kind: table.kinds[0], values: table.columns[0], codes: codes(table) };
}

describe('headers', () => {
  test.each([
    ['survey-second-header.csv', ['id', 'Do you cycle?', 'Do you swim?'], ['extra-header@2']],
    ['three-header-rows.csv', ['Start', 'Secs', 'Q1'], ['extra-header@2', 'extra-header@3']],
    [
      'survey-names-lost.csv',
      [
        'id',
        'Do you cycle?',
        ...'Car Van Boat Bike Kite Sled Raft'.split(' ').map((item) => `Rate each - ${item}`),
        'Do you swim?',
      ],
      ['extra-header@2'],
    ],
  ])('%s has 60 rows', async (name, names, expected) => {
    const table = await read(file(name));
    expect([table.names, table.columns[0].length, notices(table)]).toEqual([names, 60, expected]);
    expect(new Set(table.columns.at(-1))).toEqual(new Set(['Yes', 'No']));
  });

  test('`unitsRow: false` keeps a second header row as data', async () => {
    const table = await read(file('survey-second-header.csv'), { unitsRow: false });
    expect(table.columns[1]).toHaveLength(61);
  });

  test('groups are joined to items that repeat, and tick boxes are items', async () => {
    expect((await read('shop,2023,,2024,\nname,Q1,Q2,Q1,Q2\na,1,2,3,4\nb,5,6,7,8')).names).toEqual([
      'shop',
      '2023 - Q1',
      '2023 - Q2',
      '2024 - Q1',
      '2024 - Q2',
    ]);
    const answers = times(
      20,
      (i) => `${i},${i % 2 ? 'Car' : ''},${i % 3 ? 'Van' : ''},${i % 4 ? 'Yes' : 'No'}`,
    );
    const table = await read(['id,You own,,Happy?', ',Car,Van,Response', ...answers].join('\n'));
    expect([table.names, table.columns[0].length]).toEqual([
      ['id', 'You own - Car', 'You own - Van', 'Happy?'],
      20,
    ]);
  });

  test('items above numbers are no units', async () => {
    const text = 'id,start,end,Rate,,,Age\n,,,Car,Van,Bus,\n1,2,3,4,5,1,30\n2,3,4,1,2,3,40';
    expect((await read(text)).names.slice(3)).toEqual([
      'Rate - Car',
      'Rate - Van',
      'Rate - Bus',
      'Age',
    ]);
  });

  test('a first row of labels that come again is data', async () => {
    const table = await read(file('no-header-labels.csv'));
    expect([table.names, table.columns[0].length, notices(table)]).toEqual([
      ['x0', 'x1', 'x2'],
      40,
      ['no-header@1'],
    ]);
  });

  test.each([
    ['a rare first label', ['country,code', 'Fiji,FJ', ...repeated(['Peru,PE', 'Mali,ML'])]],
    [
      'a first row of unknowns',
      ['name,a,b', 'Ann,unknown,unknown', ...times(20, (i) => `p${i},${i},${i}`)],
    ],
    ['flags in the first row', ['a,b', '1.5 e,2.5 p', ...times(20, (i) => `${i}.5,${i}.1`)]],
    ['names that are the ticks below them', ['Car,Van', ...repeated(['Car,Van', 'Car,', ',Van'])]],
    ['a header of labels that comes again', ['a,b', 'x,y', 'z,w', 'a,b', 'x,w']],
    ['a lone row called Total', ['item,n', 'Total,5']],
    ['a lone row of dashes', ['a,b', '-,-']],
  ])('%s changes nothing', async (_, lines) => {
    const { names, columns } = await read(lines.join('\n'));
    expect([names.join(), columns[0].length]).toEqual([lines[0], lines.length - 1]);
  });
});

describe('spaces between cells', () => {
  test.each([undefined, ' '])('aligned columns, with the delimiter %j', async (delimiter) => {
    expect(await read(file('aligned-spaces.txt'), { delimiter })).toMatchObject({
      names: ['a', 'b', 'y'],
      columns: [
        [100, 5, 17],
        [9, 100, -3],
        ['u', 'v', 'u'],
      ],
      warnings: [],
    });
  });

  test("R's `write.table`", async () => {
    expect(await read('"size" "name"\r\n"1" 5.1 "a b"\r\n"2" 4.9 "c"\r\n')).toMatchObject({
      names: ['x0', 'size', 'name'],
      columns: [
        [1, 2],
        [5.1, 4.9],
        ['a b', 'c'],
      ],
    });
  });

  test('two single spaces are still an empty cell', async () => {
    expect((await read('a b c\n1  3\n4 5 6\n7 8 9', { delimiter: ' ' })).columns[1]).toEqual([
      null,
      5,
      8,
    ]);
  });

  test.each(['address\n10 Main St\n12 Elm Rd\n7 Oak Ave', 'date of birth\n3 Mar 2024\n4 Apr 2023'])(
    '%j is one column',
    async (text) => expect((await read(text)).names).toEqual([text.split('\n')[0]]),
  );
});

describe('quotes', () => {
  test.each([0, 30_000])('escaped by a backslash, after %i rows', async (count) => {
    const text = `"item","n","k"\n${'"x",0,"c"\n'.repeat(count)}"TV 32\\"",1,"a"\n"say \\"hi\\", ok",2,"b"\n"C:\\",3,"c"\n`;
    const { columns, warnings } = await read(text);
    expect([columns.map((cells) => cells.slice(-3)), warnings]).toEqual([
      [
        ['TV 32"', 'say "hi", ok', 'C:\\'],
        [1, 2, 3],
        ['a', 'b', 'c'],
      ],
      [],
    ]);
  });

  test('a backslash before a doubled quote is a character', async () => {
    expect((await read('a,b\n"say \\"",ok",1\n"x",2')).columns[0]).toEqual(['say \\",ok', 'x']);
  });

  const swallowing = (closing) =>
    [
      'n,item,y',
      ...times(1000, (i) => (i === 9 ? '9,"big,a' : i === 899 ? closing : `${i},nail,b`)),
    ].join('\n');

  test('a stray quote that an inch mark closes is warned of, with both lines', async () => {
    const { warnings } = await read(swallowing('899,pipe 12",a'));
    expect(warnings).toEqual([
      { code: 'swallowed-rows', line: 11, message: expect.stringMatching(/line 11 .* line 901 /) },
    ]);
  });

  test.each(['899,12" pipe,a', '12",pipe,a'])('or refused, if the line is %s', async (closing) => {
    expect((await failureOf(readCsv(swallowing(closing)))).message).toMatch(
      /ine 11\b.* line 901\b/,
    );
  });
});

describe('totals', () => {
  describe.each([5, 20_000])('of %i rows', (count) => {
    const body = [
      'shop,region,sales',
      ...times(count, (i) => `s${i},north,${100 + (i % 50)}`),
    ].join('\n');
    const sum = times(count, (i) => 100 + (i % 50)).reduce((a, b) => a + b);

    test.each(['Total sales', 'Q3 Total', '2024 total', 'Gesamtsumme', 'Sum of sales'])(
      '%s is skipped',
      async (label) => {
        const table = await read(`${body}\n${label},,${sum}\n`);
        expect([table.columns[0].length, notices(table)]).toEqual([
          count,
          [`skipped-footer@${count + 2}`],
        ]);
      },
    );

    test('a name with Total in it is kept, if its number is no sum', async () => {
      expect((await read(`${body}\nTotal Recall,,190\n`)).columns[0]).toHaveLength(count + 1);
    });
  });
});

describe('numbers with qualifiers', () => {
  test('censored values lie beyond their limit, and score as the exact ones do', async () => {
    const { columns, warnings } = await read(file('censored.csv'));
    const sides = (values) => values.map((value) => (value < 20 ? -1 : value > 80 ? 1 : 0));
    const isClear = (_, row) => columns[1][row] !== 20 && columns[1][row] !== 80;
    expect(sides(columns[0]).filter(isClear)).toEqual(sides(columns[1]).filter(isClear));
    expect(warnings).toMatchObject([{ code: 'censored-values', column: 'count', line: 2 }]);
    const { features } = await informationGain(file('censored.csv'), { target: 'y' });
    expect(features[0].importance).toBeCloseTo(features[1].importance, 2);
    expect(features[0].importance).toBeGreaterThan(0.25);
  });

  test('flags are dropped, and a colon is missing', async () => {
    const table = await read(file('flagged-values.tsv'));
    expect(table.columns[1].slice(0, 4)).toEqual([null, 73.6, 81.8, 72.9]);
    expect([table.columns[1].filter((value) => value === null).length, codes(table)]).toEqual([
      12,
      ['flags-dropped'],
    ]);
  });

  test('one odd cell does not hide a unit', async () => {
    const { columns } = await read(file('unit-one-odd-cell.csv'));
    expect(columns[0].filter((value, row) => value !== columns[1][row] && value !== null)).toEqual(
      [],
    );
    expect(columns[0].filter((value) => value === null)).toHaveLength(1);
  });

  test.each([undefined, { x: 'numeric' }])(
    'a bare zero among units, with the types %j',
    async (types) => {
      const numbers = times(99, (i) => 1 + (i % 7));
      expect((await column([...numbers.map((n) => `${n} kg`), '0'], types)).values).toEqual([
        ...numbers,
        0,
      ]);
    },
  );

  test('a declared column loses no number to a rare unit, and takes no multiplier for one', async () => {
    expect((await column(['1', '2', '3 kg'], { x: 'numeric' })).values).toEqual([1, 2, 3]);
    expect((await column(['1', '2', '3 k'], { x: 'numeric' })).values).toEqual([1, 2, null]);
  });

  test('one limit at the end of a long column is found', async () => {
    const { values } = await column([...measured(30_000).map(String), '<0.5']);
    expect(values.at(-1)).toBeCloseTo(0.5, 8);
    expect(values.at(-1)).toBeLessThan(0.5);
  });

  test.each([
    [
      ['≤5', '7.5', '>= 9', '8.1*', '6.5 (p)'],
      [5, 7.5, 9, 8.1, 6.5],
    ],
    [
      ['1.5 bp', '2.5', ': c', '3.5 e'],
      [1.5, 2.5, null, 3.5],
    ],
  ])('%j', async (cells, values) => expect((await column(cells)).values).toEqual(values));

  test.each(['.', '#DIV/0!', '#NULL!', '..', '.a'])(
    '%s is missing, though it is most of a column',
    async (marker) => {
      expect(await column([...Array(55).fill(marker), ...measured(45).map(String)])).toEqual({
        kind: 'numeric',
        values: [...Array(55).fill(null), ...measured(45)],
        codes: [],
      });
    },
  );
});

describe('labels that resemble numbers', () => {
  test('two spellings of a number are two codes', async () => {
    const table = await read(file('codes-merged.csv'));
    expect(table.columns.slice(0, 2).map((cells) => cells.slice(0, 2))).toEqual([
      ['1.10', '1.1'],
      ['10E1', '1E2'],
    ]);
    expect(codes(table)).toEqual(['number-codes']);
  });

  test.each([
    ['measurements', [...measured(60).map(String), ...repeated(['2.1', '2.10'])]],
    ['halves', repeated(['2.5', '2.50', '3.1'])],
    ['whole numbers', repeated(['1', '1.0', '2', '2.00'])],
    ['levels of significance', repeated(['0.1', '0.10', '0.05'])],
    [
      'error codes among measurements',
      [...measured(60).map(String), ...repeated(['E01', 'E02'], 5)],
    ],
  ])('%s stay numbers', async (_, cells) => expect((await column(cells)).kind).toBe('numeric'));

  test.each([
    ['tickets', times(200, (i) => (i % 4 ? `${113_000 + i}` : `PC ${17_000 + i}`))],
    ['limits alone', repeated(['<30', '>30', 'NO'])],
    ['levels with an open end', repeated(['1', '2', '>2'])],
    ['two units', times(60, (i) => `${i} ${i % 3 ? 'kg' : 'lb'}`)],
    ['dots and dashes', repeated(['.', '-'])],
    ['grades', repeated(['-', 'trace', 'trace', '1+'])],
    ['ranges of time', repeated(['10:00-11:00', '11:00-12:00'])],
    ['days without a year', repeated(['Jan 20', 'Feb 11'])],
  ])('%s stay as they are', async (_, cells) => {
    expect(await column(cells)).toMatchObject({ kind: 'categorical', values: cells });
  });

  test('a no-break space is a space', async () => {
    const cells = ['late delivery', 'late\u00a0delivery', 'late\u202fdelivery'];
    expect((await column(cells)).values).toEqual(Array(3).fill('late delivery'));
  });

  test('a long run of accents is left as it is', async () => {
    const long = `a${'\u0301\u0316'.repeat(100_000)}`;
    const { values } = await column([long, 'e\u0301', 'é']);
    expect([values[0] === long, values.slice(1)]).toEqual([true, ['é', 'é']]);
  });
});

describe('the target', () => {
  test('a dash among grades is a class', async () => {
    const { target, droppedRows } = await rankFeatures(file('dash-class.csv'), { target: 'grade' });
    expect([target.classes, droppedRows]).toEqual([['-', '1+', '2+'], 0]);
  });

  test('rows that are dropped for a marker are warned of, and empty ones are not', async () => {
    const options = { target: 'region' };
    const warning = {
      code: 'target-markers',
      column: 'region',
      message: expect.stringMatching(/"NA", in 100 rows/),
    };
    for (const data of [file('NA-class.csv'), await readCsv(file('NA-class.csv'))])
      expect((await rankFeatures(data, options)).warnings).toContainEqual(warning);
    const kept = await rankFeatures(file('NA-class.csv'), { ...options, csv: { missing: [] } });
    expect(kept.target.classes).toEqual(['Asia', 'Europe', 'NA']);
    const of = async (region) => codes(await rankFeatures({ x: [1, 2, 3], region }, options));
    expect(await of(['1', '?', '2'])).toContain('target-markers');
    expect(await of(['a', '', 'b'])).not.toContain('target-markers');
  });
});

describe('times and short years', () => {
  const clock = (time) => `1970-01-01T${time}Z`;
  const years = (cells) => cells.map((year) => `01/28/${year}`);

  test('a time of day scores as its minutes do, and is labelled as a time', async () => {
    const { features } = await informationGain(file('clock-minutes.csv'), { target: 'y' });
    expect(features[0].importance).toBeGreaterThan(0);
    expect(features[0].importance).toBe(features[1].importance);
    const { model } = await discretize(file('clock-minutes.csv'), { target: 'y' });
    expect(model.columns[0].labels[0]).toMatch(/^\(-Inf,\d\d:\d\d\]$/);
  });

  test.each([
    [
      ['9:15:30 PM', '12:05 a.m.', '08:01'],
      ['21:15:30.000', '00:05:00.000', '08:01:00.000'].map(clock),
    ],
    [['59:30', '1:02:03'], ['00:59:30.000', '01:02:03.000'].map(clock)],
    [['1:23.4', '1:25'], ['00:01:23.400', '00:01:25.000'].map(clock)],
    [['36:00:00'], ['1970-01-02T12:00:00.000Z']],
    [
      ['01JAN20:10:20:30', '02FEB2021:00:00:00'],
      ['2020-01-01T10:20:30.000Z', '2021-02-02T00:00:00.000Z'],
    ],
    [
      ['Jan-20', 'Dec-99'],
      ['2020-01-01T00:00:00.000Z', '1999-12-01T00:00:00.000Z'],
    ],
  ])('%j', async (cells, values) => {
    expect(await column(cells)).toEqual({ kind: 'date', values, codes: [] });
  });

  test('births are not in the future', async () => {
    const table = await read(file('two-digit-year.csv'));
    expect([table.columns[0], codes(table)]).toEqual([table.columns[1], ['two-digit-years']]);
  });

  test.each([
    [1925, 2005],
    [1900, 1960],
    [1995, 2030],
    [1941, 2040],
  ])('the years %i to %i stay together', async (first, last) => {
    const all = times(last - first + 1, (i) => first + i);
    const { values } = await column(years(all.map((year) => String(year).slice(2))));
    expect(values).toEqual(all.map((year) => `${year}-01-28T00:00:00.000Z`));
  });
});

test('a number among strings keeps its value, and its text as a label', async () => {
  const cellsOf = async (x) => [...(await (await loadTable({ x })).toColumns()).x];
  expect(await cellsOf(['2,5', '3,75', 1.125, 0.5])).toEqual([2.5, 3.75, 1.125, 0.5]);
  const labels = await loadTable({ x: ['a', 'b', 'c', 1.5, '1.5'] });
  expect((await labels.toColumns()).x).toEqual(['a', 'b', 'c', '1.5', '1.5']);
});

describe.each([4, 100])('`types` on a Table of %i rows', (count) => {
  const outcomes = async (cells, kind) => {
    const text = fileOf(times(count, (i) => cells[i % cells.length]));
    const typed = async (data) => (await loadTable(data, { types: { x: kind } })).toColumns(['x']);
    return [
      await typed(new Blob([text])),
      await typed(await readCsv(text)).catch((error) => error),
    ];
  };

  test.each([
    [['20240115', '20231231'], 'date'],
    [['1.1', '1.10'], 'categorical'],
    [['1', '2'], 'categorical'],
    [['007', '010'], 'numeric'],
  ])('gives what the file gives for %j as %s', async (cells, kind) => {
    const [fromFile, fromTable] = await outcomes(cells, kind);
    expect(fromTable).toEqual(fromFile);
  });

  test('never merges two labels', async () => {
    const [fromFile, fromTable] = await outcomes(['2.5', '2.50'], 'categorical');
    if (count === 4) expect(fromTable).toEqual(fromFile);
    else
      expect(fromTable).toMatchObject({
        code: 'invalid-data',
        message: expect.stringMatching(/Read it again/),
      });
  });
});
