import fc from 'fast-check';
import { loadTable, readCsv } from 'infogain';
import { notices, read } from '../support/csv.js';
import { times } from '../support/random.js';

const fileOf = (cells, separator = ',') =>
  ['x', ...cells].map((cell, row) => `"${cell}"${separator}${row === 0 ? 'k' : 'a'}`).join('\n');

async function column(cells, options, separator) {
  const table = await read(fileOf(cells, separator), options);
  return { kind: table.kinds[0], values: table.columns[0], notices: notices(table) };
}

const day = (date, time = '00:00:00.000') => `${date}T${time}Z`;
const counting = (count) => times(count, (i) => i + 1);

const numbers = [
  ['plain', ['1', '-2.5', '+5', '1e-3', '.5', '7.', '1E+2'], [1, -2.5, 5, 0.001, 0.5, 7, 100]],
  ['infinities', ['Inf', '-inf', 'Infinity', '1e999'], [Infinity, -Infinity, Infinity, Infinity]],
  ['decimal commas', ['1,5', '2,250', '-0,5e1'], [1.5, 2.25, -5]],
  ['thousands commas', ['1,234.5', '1,234', '12,34,567'], [1234.5, 1234, 1234567]],
  ['thousands points', ['1.234,5', '1.234', '1.000.000'], [1234.5, 1234, 1e6]],
  [
    'other thousands',
    ['1 234,5', '1\u00a0234', "1'234", '1\u202f000\u202f000'],
    [1234.5, 1234, 1234, 1e6],
  ],
  ['percentages', ['12%', '7 %', '-0.5%'], [0.12, 0.07, -0.005]],
  ['dollars', ['$1,200.50', '-$3', '$-4', '($12.50)', '$ (1)'], [1200.5, -3, -4, -12.5, -1]],
  ['euros', ['1.200,50 €', '€3', '-4 €'], [1200.5, 3, -4]],
  ['plain after a price', ['$1', '2.5', '$3', '', '4', '-5'], [1, 2.5, 3, null, 4, -5]],
  [
    'many digits',
    ['$1,234,567,890,123,456,789,012.5', '$0.10000000000000000555'],
    [1.2345678901234568e21, 0.1],
  ],
  ['currency codes', ['USD 5', '6 USD'], [5, 6]],
  ['other minus signs', ['\u22125', '12.5-', '\u20133'], [-5, -12.5, -3]],
  ['full-width digits', ['１２．５', '3'], [12.5, 3]],
  [
    'markers',
    ['1', '', 'NA', 'N/A', 'NaN', 'null', '?', '-', '#N/A', 'Null'],
    [1, ...Array(9).fill(null)],
  ],
  ['a dash among currency', ['$5', '-', '$ -'], [5, 0, 0]],
  ['a dash among brackets', ['(5)', '-', '3'], [-5, 0, 3]],
  ['2^53', ['9007199254740992', '1'], [2 ** 53, 1]],
  ['padding among decimals', ['05', '1.5', '2.5'], [5, 1.5, 2.5]],
  ['nothing', ['', 'NA'], [null, null]],
];

const dates = [
  [
    'ISO',
    ['2024-02-29', '2024-03-03T10:20:30.25', '2024-03-03 10:20'],
    [day('2024-02-29'), day('2024-03-03', '10:20:30.250'), day('2024-03-03', '10:20:00.000')],
  ],
  [
    'zones',
    ['2024-03-03T01:00:00+02:00', '20240303T010000Z', '2024-03-03 01:00 UTC'],
    [
      day('2024-03-02', '23:00:00.000'),
      day('2024-03-03', '01:00:00.000'),
      day('2024-03-03', '01:00:00.000'),
    ],
  ],
  [
    'names',
    ['3 Mar 2024', '03-MAR-24', 'March 3rd, 2024', 'Sun, 3 Mar 2024'],
    Array(4).fill(day('2024-03-03')),
  ],
  ['months', ['2024-03', 'Sept 2024'], [day('2024-03-01'), day('2024-09-01')]],
  ['year first', ['2024/3/4', '1969.12.31'], [day('2024-03-04'), day('1969-12-31')]],
  ['day first', ['03/04/2024', '31/01/99'], [day('2024-04-03'), day('1999-01-31')]],
  [
    'month first',
    ['3/4/2024 12:05 AM', '1/31/2024 1:05 PM'],
    [day('2024-03-04', '00:05:00.000'), day('2024-01-31', '13:05:00.000')],
  ],
];

const same = (cells) => [cells, cells];
const labels = [
  ['leading zeros', ...same(['02134', '90210', '10001'])],
  ['long whole numbers', ...same(['9007199254740993', '9007199254740992', '5'])],
  ['addresses', ...same(['192.168.100.200', '192.168.100.201', '10.0.0.1'])],
  ['versions', ...same(['1.2.10', '1.3.11', '2.1.12'])],
  ['months', ...same(['March', 'May', 'Jan'])],
  ['case', ...same(['hid', 'hId'])],
  ['seats', ...same(['3a', '4a', '5a'])],
  ['words like markers', ...same(['Na', 'Cl', 'Nan', 'None'])],
  ['symbols', ...same(['+', '-', '++', '?'])],
  ['booleans', ['TRUE', 'true', 'False', 'NA'], ['true', 'true', 'false', null]],
  ['markers', ['y', '?', 'n', '-', 'NA', 'null'], ['y', null, 'n', null, null, null]],
  ['NA among initials', ['M', 'F', 'NA'], ['M', 'F', null]],
  ['NA among answers', ['YES', 'NO', 'NA'], ['YES', 'NO', null]],
  [
    'accents',
    ['é', 'e\u0301', '한', '\u1112\u1161\u11ab', 'が', 'か\u3099'],
    ['é', 'é', '한', '한', 'が', 'が'],
  ],
];

describe.each([
  ['numeric', numbers],
  ['date', dates],
  ['categorical', labels],
])('a %s column', (kind, cases) => {
  test.each(cases)('%s', async (_, cells, values) => {
    expect(await column(cells)).toEqual({ kind, values, notices: [] });
  });

  test.each(cases)('%s, as JavaScript strings', async (_, cells) => {
    const [file, strings] = [await readCsv(fileOf(cells)), await loadTable({ x: cells })];
    expect(await strings.toColumns(['x'])).toEqual(await file.toColumns(['x']));
    expect(strings.columns[0]).toEqual(file.columns[0]);
  });
});

describe('what is guessed or lost is warned of', () => {
  test.each([
    ['thousands', ['999', '1,234'], ',', [999, 1234], 'ambiguous-decimal@3'],
    ['a comma beside semicolons', ['999', '1,234'], ';', [999, 1.234], 'ambiguous-decimal@3'],
    ['a point beside semicolons', ['999', '1.234'], ';', [999, 1.234], 'ambiguous-decimal@3'],
    [
      'slashes',
      ['1/1/2024', '3/4/2024'],
      ',',
      [day('2024-01-01'), day('2024-03-04')],
      'ambiguous-date-order@3',
    ],
    ['dots', ['03.04.2024'], ',', [day('2024-04-03')], 'ambiguous-date-order@2'],
    ['NA among codes', ['US', 'NA', 'EMEA'], ',', ['US', 'NA', 'EMEA'], 'na-label@3'],
    ['few levels', ['1', '2', '3+'], ',', ['1', '2', '3+'], 'mixed-column@4'],
    ['under 5%', [...Array(20).fill('1'), 'x'], ',', [...Array(20).fill(1), null], 'stray-text@22'],
    [
      'exactly 5%',
      [...Array(19).fill('1'), 'x'],
      ',',
      [...Array(19).fill('1'), 'x'],
      'mixed-column@21',
    ],
    [
      '21 numbers',
      [...counting(21), '<LOD', '<LOD'],
      ',',
      [...counting(21), null, null],
      'stray-text@23',
    ],
    [
      '20 numbers',
      [...counting(20), 'x', 'x'],
      ',',
      [...counting(20).map(String), 'x', 'x'],
      'mixed-column@22',
    ],
    [
      'the rarer decimal mark',
      [...Array(20).fill('1.5'), '2,5'],
      ',',
      [...Array(20).fill(1.5), null],
      'stray-text@22',
    ],
    [
      'no such day',
      [...Array(20).fill('2023-02-28'), '2023-02-29'],
      ',',
      [...Array(20).fill(day('2023-02-28')), null],
      'stray-text@22',
    ],
    ['two currencies', ['$1', '€2'], ',', [1, 2], 'mixed-units'],
    ['a forgotten percent sign', ['50%', '20'], ',', [0.5, 20], 'mixed-units'],
    ['a unit', ['1.5 kg', '2 kg', 'NA'], ',', [1.5, 2, null], 'unit-dropped'],
  ])('%s', async (_, cells, separator, values, notice) => {
    expect(await column(cells, {}, separator)).toMatchObject({ values, notices: [notice] });
  });

  test('a warning names the column, the cell, its line and the option', async () => {
    const { warnings } = await read('note,size\n"a\nb",1\n\nc,2\nd,3+');
    expect(warnings).toEqual([expect.objectContaining({ column: 'size', line: 6 })]);
    expect(warnings[0].message).toMatch(/"size".*"3\+" on line 6.*`types/);
  });

  test('numbers that are outnumbered by one text are remarked on', async () => {
    const cells = [...counting(25), ...Array(30).fill('<LOD')];
    expect(await column(cells)).toMatchObject({
      kind: 'categorical',
      notices: ['mixed-column@27'],
    });
  });

  test('another column settles the decimal mark', async () => {
    expect(await read('a;b\n1.234;0,5\n5;1')).toMatchObject({
      columns: [
        [1234, 5],
        [0.5, 1],
      ],
      warnings: [],
    });
    expect(await read('a;b\n1,234;0.5\n5;1')).toMatchObject({
      columns: [
        [1234, 5],
        [0.5, 1],
      ],
      warnings: [],
    });
  });
});

describe('options', () => {
  test.each([
    [{ decimal: ',' }, ['1,234', '1.234'], [1.234, 1234]],
    [{ dateOrder: 'dmy' }, ['03/04/2024'], [day('2024-04-03')]],
    [{ dateOrder: 'mdy' }, ['03.04.2024'], [day('2024-03-04')]],
    [{ dateOrder: 'ymd' }, ['24/03/04'], [day('2024-03-04')]],
    [{ missing: ['NA'] }, ['US', 'NA'], ['US', null]],
    [{ missing: [] }, ['north', 'NA', '?', ''], ['north', 'NA', '?', null]],
    [{ missing: ['-999'] }, ['1', '-999', 'NA', '2'], [1, null, null, 2]],
    [{ alsoMissing: ['none'] }, ['north', 'none', 'NA'], ['north', null, null]],
    [{ alsoMissing: ['-999'] }, ['1', '-999', '2'], [1, null, 2]],
    [{ missing: ['-'] }, ['$1', '-'], [1, null]],
    [{ types: { x: 'categorical' } }, ['1.0', ' 1 ', 'NA', 'TRUE'], ['1.0', '1', null, 'TRUE']],
    [{ types: { x: 'numeric' } }, ['007', '010'], [7, 10]],
    [{ types: { x: 'date' } }, ['20240304', '1999'], [day('2024-03-04'), day('1999-01-01')]],
  ])('%j', async (options, cells, values) => {
    expect(await column(cells, options)).toMatchObject({ values, notices: [] });
  });

  test('a declared kind makes other text missing, and is refused if nothing fits', async () => {
    const types = { x: 'numeric' };
    expect(await column(['1', 'a', 'b'], { types })).toMatchObject({
      values: [1, null, null],
      notices: ['stray-text@3'],
    });
    await expect(column(['', 'a', 'b'], { types })).rejects.toMatchObject({
      code: 'invalid-data',
      column: 'x',
      line: 3,
    });
  });
});

describe('the last cell of a long column can change how all are read', () => {
  const count = 40_000;
  test.each([
    ['a leading zero', '10', '007', '10'],
    ['a decimal comma', '1,250', '2,5', 1.25],
    ['a day past the twelfth', '03/04/2024', '13/04/2024', day('2024-04-03')],
    ['a currency', '-', '$5', 0],
    ['a first label', '', 'x', null],
    ['a first date', '', '2024-01-01', null],
  ])('%s', async (_, usual, last, first) => {
    const cells = [...Array(count).fill(usual), last];
    const { values, notices: found } = await column(cells);
    expect([values[0], values.length, found]).toEqual([first, count + 1, []]);
    expect(values.at(-1)).not.toBeNull();
  });

  test('a column that starts as text can end as numbers', async () => {
    const cells = [...Array(30_000).fill('none'), ...counting(count)];
    const { kind, values } = await column(cells);
    expect([kind, values[0], values.at(-1)]).toEqual(['numeric', null, count]);
  });
});

test('every day of a year is the day that Date gives, and no other day is a date', async () => {
  const two = (number) => String(number).padStart(2, '0');
  const texts = ['0000', '1600', '1900', '1969', '2000', '2023', '2024', '2100', '9999'].flatMap(
    (year) => times(14 * 33, (i) => `${year}-${two(Math.floor(i / 33))}-${two(i % 33)}`),
  );
  const expected = texts.map((text) => {
    const iso = new Date(text).toJSON();
    return iso?.startsWith(text) ? iso : null;
  });
  expect((await column(texts)).values).toEqual(expected);
});

test('labels that differ only in their length or in a late byte stay apart', async () => {
  const labels = times(20, (size) =>
    ['q', 'r', '\0q'].map((end) => 'q'.repeat(size + 1) + end),
  ).flat();
  const cells = times(5000, (row) => labels[((row * row) % 61) % labels.length]);
  expect((await column(cells)).values).toEqual(cells);
});

describe('the fast paths read a cell as the general one does', () => {
  // A listed marker turns them off.
  const general = { alsoMissing: ['absent'] };
  const textOf = (cells) => `x,y\n${cells.map((cell) => `"${cell}",1`).join('\n')}`;
  const someOf = (characters, maxLength) =>
    fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength });
  const agree = (cells, options) =>
    fc.assert(
      fc.asyncProperty(cells, options, async (column, how) => {
        const outcomeOf = (more) => read(textOf(column), { ...how, ...more }).catch(String);
        expect(await outcomeOf({})).toEqual(await outcomeOf(general));
      }),
      { numRuns: 300 },
    );

  test('amounts', () => {
    const signs = ['$_', '-$_', '_%', '-_ %', '(_)', '_ €', 'USD _', '$_-', '$._', '$１_'];
    const digits = fc.oneof(
      someOf('0011223456789.,', 18),
      fc
        .tuple(fc.nat(), fc.nat(4), fc.constantFrom('en-US', 'de-DE', 'en-IN'))
        .map(([whole, shift, locale]) => (whole / 1000 ** shift).toLocaleString(locale)),
    );
    const cells = fc
      .tuple(fc.constantFrom(...signs), fc.array(digits, { minLength: 2, maxLength: 12 }))
      .map(([sign, numbers]) => numbers.map((number) => sign.replace('_', number)));
    const decimal = fc.constantFrom(undefined, '.', ',');
    return agree(cells, fc.record({ decimal, types: fc.constant({ x: 'numeric' }) }));
  });

  test('times in ISO 8601 are those of `Date`', async () => {
    const dates = times(200, (i) => new Date(-1e12 + i * 21_987_654_321).toISOString());
    const wholeSeconds = dates.map((date) => date.replace(/\.\d+/, '.000'));
    const valuesOf = async (cells) => (await read(textOf(cells))).columns[0];
    expect(await valuesOf(dates)).toEqual(dates);
    for (const shorten of [
      (date) => `${date.slice(0, 19)}Z`,
      (date) => date.slice(0, 19).replace('T', ' '),
    ])
      expect(await valuesOf(dates.map(shorten))).toEqual(wholeSeconds);
    const wrong = ['2024-01-01T25:00:00', '2024-01-01T10:60:00Z', '2024-01-01T10:00:00.00xZ'];
    expect(await valuesOf([...dates, ...wrong])).toEqual([...dates, null, null, null]);
  });

  test('a long date with letters beside its digits is no ID', async () => {
    const { columns } = await read(
      textOf(['Tue01FEB2022T10:20:30.5+01:00', 'Wed 2nd Feb 2022 10:20:30 am']),
    );
    expect(columns[0]).toEqual(['2022-02-01T09:20:30.500Z', '2022-02-02T10:20:30.000Z']);
  });
});
