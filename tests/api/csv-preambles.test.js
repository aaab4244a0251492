import { notices, read } from '../support/csv.js';
import { times } from '../support/random.js';

const names = ['year', 'month', 'level', 'trend'];
const rowsOf = (count) =>
  times(count, (i) => [
    1990 + (i % 7),
    1 + (i % 12),
    310.5 + ((i * 7) % 11),
    -0.25 * (1 + (i % 3)),
  ]);
const columnsOf = (rows) => names.map((_, column) => rows.map((row) => row[column]));

const layouts = {
  commas: (cells) => cells.join(','),
  'commas and spaces': (cells) => cells.join(', '),
  'aligned commas': (cells) => cells.map((cell) => String(cell).padStart(8)).join(','),
  semicolons: (cells) => cells.join(';').replaceAll('.', ','),
  tabs: (cells) => cells.join('\t'),
  spaces: (cells) => cells.join(' '),
  'aligned spaces': (cells) => cells.map((cell) => String(cell).padStart(8)).join(''),
};

const prose = [
  'Monthly means at the summit, in parts per million, as measured',
  'These data are free to use; please name the station; thank you',
  'Station:   Summit      Height:   3397',
  'Contact: Ann Lee, Bob Ray, Cy Young, Dee Fox',
  'Flags are one of a | b | c',
  'Values were revised in 2019, 2020, and 2023',
];
const comments = [...prose, '', 'The gauge, "Old Faithful, was moved', 'Version\t2', '-----'];

describe.each(Object.keys(layouts))('a table with %s', (layout) => {
  const textOf = (above, rows) => [...above, ...rows.map(layouts[layout])].join('\n');
  const marked = (mark, count) => times(count, (i) => `${mark}${comments[i % comments.length]}`);

  describe.each([6, 300])('and %i rows', (count) => {
    const rows = rowsOf(count);

    test.each([
      ['one comment', marked('# ', 1)],
      ['# comments', marked('# ', 10)],
      ['% comments', marked('% ', 10)],
      ['// comments', marked('// ', 10)],
      ['3,000 comments', marked('# ', 3000)],
      ['comments without a space', prose.map((line) => `#${line}`)],
      ['% comments without a space', prose.map((line) => `%${line}`)],
      ['much prose', times(8, () => prose).flat()],
      ['prose', prose],
      ['prose and a blank line', [...prose, '']],
    ])('is found below %s', async (_, above) => {
      const table = await read(textOf(above, [names, ...rows]));
      expect(table).toMatchObject({ names, columns: columnsOf(rows) });
      const lines = Math.min(above.filter(Boolean).length, 50);
      expect(notices(table)).toEqual(times(lines, (i) => `skipped-title@${i + 1}`));
    });

    test.each(['# ', '% '])('has its header in the last %j comment', async (mark) => {
      const table = await read(textOf([...marked(mark, 10), mark + layouts[layout](names)], rows));
      expect(table).toMatchObject({ names, columns: columnsOf(rows) });
    });

    test.each(['# ', '% ', '// '])('keeps every row below %j comments alone', async (mark) => {
      const table = await read(textOf(marked(mark, 2), rows));
      expect(table).toMatchObject({ names: ['x0', 'x1', 'x2', 'x3'], columns: columnsOf(rows) });
    });
  });

  test('has comments among its rows skipped', async () => {
    const rows = rowsOf(40);
    const lines = textOf([], [names, ...rows]).split('\n');
    lines.splice(20, 0, '#', '# a, b, c, d, e, f; then more');
    const table = await read(lines.join('\n'));
    expect(table).toMatchObject({ names, columns: columnsOf(rows) });
    expect(notices(table)).toEqual(['skipped-comment@21', 'skipped-comment@22']);
  });
});

test.each([
  ['% change\n1,5\n2,25\n3', ['% change'], 3],
  ['% share,land\n5,FR\n7,DE', ['% share', 'land'], 2],
  ['% share,land\nlow,FR\nhigh,DE', ['% share', 'land'], 2],
  ['#tag,n\n#red,1\n#blue,2\ngreen,3', ['#tag', 'n'], 3],
  ['#  name  n\n1  ann  5\n2  bob  7\n3  cyd  6', ['#', 'name', 'n'], 3],
  [
    'first name, age, town, note\nAnn,3,Rome\nBob,4,Oslo\nCy,5,Bern',
    ['first name', 'age', 'town', 'note'],
    3,
  ],
])('%j has no preamble', async (source, expected, count) => {
  const table = await read(source);
  expect([table.names, table.columns[0].length]).toEqual([expected, count]);
});

test('notes that are scattered over the cells above and below a table are skipped', async () => {
  const table = await read(
    [
      'Our members,,,,,',
      'as of last spring,,,,,draft',
      'ask,Ann,first,,before,printing',
      'or,Bob,,,,instead',
      'name,trade,age,town,joined,left',
      ...times(6, (i) => `p${i},baker,${30 + i},Rome,2001-01-0${i + 1},2011-01-0${i + 1}`),
      ',these were all that we could find',
      ',,so,far,,',
      ',,,,,thanks',
    ].join('\n'),
  );
  expect(table.names).toEqual(['name', 'trade', 'age', 'town', 'joined', 'left']);
  expect(table.columns[2]).toEqual([30, 31, 32, 33, 34, 35]);
  expect(notices(table)).toEqual([
    ...[1, 2, 3, 4].map((line) => `skipped-title@${line}`),
    ...[12, 13, 14].map((line) => `skipped-footer@${line}`),
  ]);
});
