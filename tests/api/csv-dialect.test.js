import { readCsv } from 'infogain';
import { notices, read } from '../support/csv.js';
import { failureOf } from '../support/tables.js';

const rows = [
  ['name', 'joined', 'amount', 'note'],
  ['José', '2024-01-15', '1234.5', 'late, again'],
  ['Zoë', '2024-02-03', '-12.25', 'said "no"'],
  ['Ann', '2023-12-31', '7', 'a; b|c'],
  ['Zoë', '2022-06-01', '0.5', 'two\nlines'],
];
const clean = {
  names: rows[0],
  kinds: ['categorical', 'date', 'numeric', 'categorical'],
  columns: [
    ['José', 'Zoë', 'Ann', 'Zoë'],
    rows.slice(1).map((row) => `${row[1]}T00:00:00.000Z`),
    [1234.5, -12.25, 7, 0.5],
    rows.slice(1).map((row) => row[3]),
  ],
};

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
function lines(separator = ',', change = (cell) => cell) {
  const needsQuotes = (cell) => cell.includes(separator.trim() || '\t') || /["\n]/.test(cell);
  return rows.map((row) =>
    row
      .map(change)
      .map((cell) => (needsQuotes(cell) ? quoted(cell) : cell))
      .join(separator),
  );
}
const text = `${lines().join('\n')}\n`;
const [header, ...body] = lines();
const withComma = (cell, column) => (column === 2 ? cell.replace('.', ',') : cell);

describe('a file saved another way gives the same table', () => {
  test.each([
    ['CRLF', lines().join('\r\n')],
    ['CR', lines().join('\r')],
    ['CR CR LF', lines().join('\r\r\n')],
    ['a byte order mark', `\ufeff${text}`],
    ['semicolons', lines(';').join('\n')],
    ['semicolons and decimal commas', lines(';', withComma).join('\n')],
    ['commas and quoted decimal commas', lines(',', withComma).join('\n')],
    ['tabs', lines('\t').join('\n')],
    ['bars', lines('|').join('\n')],
    ['a sep line', `\ufeffsep=;\r\n${lines(';').join('\r\n')}`],
    ['a sep line with an unusual mark', `sep=^\n${lines('^').join('\n')}`],
    ['every cell quoted', rows.map((row) => row.map(quoted).join(',')).join('\n')],
    ['spaces around cells', lines(' , ').join(' \n')],
    ['no-break spaces and NULs', lines(',', (cell) => `\u00a0${cell}\0`).join('\n')],
    ['blank rows', `\n \n${lines().join('\n\n')}\n\n\n`],
    ['rows of separators', `${lines().join('\n,,,\n')}\n"","",,\n`],
    [
      'trailing empty columns',
      lines()
        .map((line) => `${line},,,\n`)
        .join(''),
    ],
    ['a trailing separator on the data alone', `${header}\n${body.join(',\n')},`],
    ['decomposed accents', text.replace('Zoë', 'Zoe\u0308').replace('José', 'Jose\u0301')],
  ])('%s', async (_, source) => {
    expect(await read(source)).toEqual({ ...clean, warnings: [] });
  });

  test.each([
    ['a title', `Sales\n${text}`, ['skipped-title@1']],
    ['a padded title', `Sales,,,\n,,,\n${text}`, ['skipped-title@1']],
    ['a title with a comma', `Sales, March 2024\n${text}`, ['skipped-title@1']],
    [
      'a title over semicolons',
      `Sales, March\n${lines(';', withComma).join('\n')}`,
      ['skipped-title@1'],
    ],
    ['comments', `# a, b, c, d\n#by me\n${text}`, ['skipped-title@1', 'skipped-title@2']],
    [
      'export details',
      `Exported,2024-01-01\nRows,4\n\n${text}`,
      ['skipped-title@1', 'skipped-title@2'],
    ],
    ['group names', `Who,,What,\n${text}`, ['skipped-title@1']],
    ['units', [header, ',,EUR,', ...body].join('\n'), ['skipped-units@2']],
    ['units as dashes', [header, '-,-,-,', ...body].join('\n'), ['skipped-units@2']],
    ['totals', `${text}Total,,1229.75,\n`, ['skipped-footer@7']],
    [
      'totals and a source',
      `${text}Grand total:,,"1,229.75",\n\nSource: Fisher, 1936\n,,,\n`,
      ['skipped-footer@7', 'skipped-footer@9'],
    ],
    [
      'notes',
      `${text}\nNotes,,,\n1. Amounts are as the customers gave them,,,\n`,
      ['skipped-footer@8', 'skipped-footer@9'],
    ],
    [
      'a comment among the rows',
      [header, body[0], '# checked', ...body.slice(1)].join('\n'),
      ['skipped-comment@3'],
    ],
    ['a title with many commas', `For Ann, Bob, Cy, Dee, Eve\n\n${text}`, ['skipped-title@1']],
    ['a row count', `${text}(4 rows)\n`, ['skipped-footer@7']],
    ['a code fence', `\`\`\`csv\n${text}\`\`\``, ['skipped-title@1', 'skipped-footer@8']],
    [
      'a repeated header',
      [header, body[0], header, ...body.slice(1)].join('\n'),
      ['repeated-header@3'],
    ],
    ['a header as a comment', `# ${text}`, []],
  ])('%s, with a warning for each row skipped', async (_, source, expected) => {
    const table = await read(source);
    expect(table).toMatchObject(clean);
    expect(notices(table)).toEqual(expected);
  });
});

describe('data that resembles a title, units or a footer is kept', () => {
  test.each([
    ['a label that starts with Total', 'film,year\nUp,2009\nHer,2013\nTotal Recall,1990', 3],
    ['Total as a usual label', 'sex,n\nF,1\nM,2\nTotal,3\nF,4\nM,5\nTotal,9', 6],
    ['Total beside another label', 'firm,city,n\nBP,London,1\nEni,Rome,2\nTotal,Paris,3', 3],
    ['Average as a rating', 'rating,n\nGood,1\nPoor,2\nAverage,3', 3],
    ['a last row of one name', 'name,age\nann,1\nbob,2\ncy', 3],
    ['a last row with one long label', 'name,age\nann,1\nbob,2\nJean de la Fontaine,', 3],
    ['a stray in the first row', 'name,age\nann,unknown\nbob,2\ncy,3', 3],
    ['limits of detection in the first row', 'a,b\n<LOD,<LOD\n1,2\n3,4', 3],
    ['a first row of missing values', 'a,b\nNA,NA\n1,2\n3,4', 3],
    ['labels that start with a hash', 'colour,n\n#ff0000,1\n#00ff00,2\n#0000ff,3', 3],
    ['a gap in a narrow table', 'name,age\nann,1\nbob,2\n\ncy,unknown\ndee,4\neve,5', 5],
    ['rows that are mostly empty', 'a,b,c,d\n1,,,\n2,,,\n3,,,\n4,5,6,7\n8,9,1,2', 5],
    ['sparse text', 'a,b,c\nx,,\ny,,\nz,p,q\nw,p,q', 4],
  ])('%s', async (_, source, count) => {
    const { names, columns } = await read(source);
    expect(names).toEqual(source.split('\n')[0].split(','));
    expect(columns[0]).toHaveLength(count);
  });

  test('the options overrule each guess', async () => {
    const source = 'a,b\nkg,m\n1,2\n3,4\nTotal,6';
    const rowsWith = async (options) => (await read(source, options)).columns[1];
    expect(await rowsWith({})).toEqual([2, 4]);
    expect(await rowsWith({ skipFooter: 0 })).toEqual([2, 4, 6]);
    expect(await rowsWith({ skipFooter: 2 })).toEqual([2]);
    expect(await rowsWith({ unitsRow: false })).toEqual(['m', '2', '4']);
    expect(await read(source, { skipRows: 1, skipFooter: 1 })).toMatchObject({
      names: ['kg', 'm'],
      warnings: [],
    });
    expect((await read('a b\n1 2', { delimiter: ' ' })).columns).toEqual([[1], [2]]);
  });
});

describe('names', () => {
  test.each([
    ['an index column', ',a,b\n0,1,x\n1,2,y', ['x0', 'a', 'b'], []],
    ['an index beside one column', ',a\n0,1.5\n1,2.5', ['x0', 'a'], []],
    [
      'repeats',
      'a,a,a_2,a\n1,2,3,4',
      ['a', 'a_3', 'a_2', 'a_4'],
      ['renamed-column', 'renamed-column'],
    ],
    ['an unnamed last column', 'a,b,\n1,2,x\n3,4,y', ['a', 'b', 'x2'], []],
    ['years', '2020,2019\n1,2\n3,4', ['2020', '2019'], []],
    [
      'years under a title',
      'GDP\nland,2020,2019\nFR,1,2\nDE,3,4',
      ['land', '2020', '2019'],
      ['skipped-title@1'],
    ],
    [
      'a sentence over two columns',
      'Sales, by name\nname,n\nann,1\nbob,2',
      ['name', 'n'],
      ['skipped-title@1'],
    ],
    [
      'details over two columns',
      'By,me\nFor,you\n\nname,n\nann,1\nbob,2',
      ['name', 'n'],
      ['skipped-title@1', 'skipped-title@2'],
    ],
    ['numbered columns', '0,1,2\n0.5,7,2\n0.1,3,4', ['0', '1', '2'], []],
    [
      'names that objects have',
      '__proto__,constructor,<b>x</b>\n1,2,3',
      ['__proto__', 'constructor', '<b>x</b>'],
      [],
    ],
    ['a hash', '#,name\n1,ann\n2,bob', ['#', 'name'], []],
    ["R's row names", '"a","b"\n"r1",1,2\n"r2",3,4', ['x0', 'a', 'b'], ['row-names']],
    [
      'no header',
      '5.1,3.5,setosa\n4.9,3,setosa\n6,2,virginica',
      ['x0', 'x1', 'x2'],
      ['no-header@1'],
    ],
    [
      'numbers that may be names',
      'id,1007,1053,117\np,1,2,3\nq,4,5,6',
      ['id', '1007', '1053', '117'],
      ['doubtful-header@1'],
    ],
    ['one column of decimal commas', 'x\n1,5\n2,25\n3', ['x'], []],
    ['one column of text', 'name\nann\nSmith, Bob\ncy\ndee', ['name'], []],
    ['spaces as separators', 'a b\n1 2\n3 4', ['a b'], ['one-column']],
    [
      'commas within semicolons',
      'size, cm;weight, kg\n1,5;2,5\n3,5;4,5',
      ['size, cm', 'weight, kg'],
      [],
    ],
    ['bars within commas', 'id,tags\n1,a|b\n2,c|d\n3,e|f', ['id', 'tags'], []],
  ])('%s', async (_, source, names, expected) => {
    const table = await read(source);
    expect([table.names, notices(table)]).toEqual([names, expected]);
  });

  test('`header` settles it either way', async () => {
    expect(await read('a,b\nc,d', { header: false })).toMatchObject({
      names: ['x0', 'x1'],
      columns: [
        ['a', 'c'],
        ['b', 'd'],
      ],
    });
    expect(await read('7,3\n1,5\n2,9', { header: true })).toMatchObject({
      names: ['7', '3'],
      warnings: [],
    });
  });

  test('an unnamed column that only a late row fills is not lost', async () => {
    const { names, columns } = await read(`a,b,,\n${'1,2,,\n'.repeat(50_000)}3,4,late,\n`);
    expect([names, columns[2].at(-1), columns[2][0]]).toEqual([['a', 'b', 'x2'], 'late', null]);
  });
});

describe('mended rows', () => {
  test('a short row is padded', async () => {
    const table = await read('a,b,c\n1,2,3\n4,5\n6,7,8');
    expect([table.columns[2], notices(table)]).toEqual([[3, null, 8], ['short-rows@3']]);
  });

  test('a quote within a cell is a character', async () => {
    const table = await read('a,b\n5" nail,1\n"Big" Jim,2\n3" pin,3');
    expect(table.columns[0]).toEqual(['5" nail', '"Big" Jim', '3" pin']);
    expect(notices(table)).toEqual(['stray-quote@3']);
  });
});

describe('refusals', () => {
  const bytes = (source) => Buffer.from(source, 'latin1');
  const many = '1,2\n'.repeat(100_000);

  test.each([
    ['an empty file', '', 'no-rows', undefined, /empty/],
    ['blank lines', '\n ,\n', 'no-rows', undefined, /empty|no rows/],
    ['a header alone', 'a,b\n', 'no-rows', undefined, /header/],
    ['too many cells', 'a,b\n1,2\n"x\ny",3\n4,5,6\n', 'invalid-csv', 5, /too many cells/],
    ['too many cells in the only row', 'a,b\n1,2,3\n', 'invalid-csv', 2, /too many cells/],
    ['too many cells in every row', 'a,b\n1,5,2\n3,5,4\n7,2,9\n', 'invalid-csv', 2, /`delimiter`/],
    ['too many cells of text', 'a,b\nx,y,z\np,q,r\n', 'invalid-csv', 2, /too many cells/],
    ['too many cells far down', `a,b\n${many}1,2,3\n`, 'invalid-csv', 100_002, /too many cells/],
    ['an unclosed quote', 'a,b\n1,2\n3,"x\n4,5\n', 'invalid-csv', 3, /never closed/],
    ['an unclosed quote in the header', '"a,b\n1,2\n', 'invalid-csv', 1, /never closed/],
    [
      'a quote that a later cell closes',
      'a,b\n1,"x\n2,"y"\n3,"z"\n',
      'invalid-csv',
      2,
      /never closed/,
    ],
    ['Latin-1', bytes('a,b\n1,x\n2,caf\xe9\n'), 'invalid-encoding', 3, /`encoding`/],
    ['Latin-1 in the header', bytes('\xe9,b\n1,2\n'), 'invalid-encoding', 1, /`encoding`/],
    ['Latin-1 far down', bytes(`a,b\n${many}\xe9,2`), 'invalid-encoding', 100_002, /`encoding`/],
    ['an encoded surrogate', bytes('a\n\xed\xa0\x80\n'), 'invalid-encoding', 2, /UTF-8/],
    ['UTF-16', Buffer.from('\ufeffa,b\n1,2', 'utf16le'), 'invalid-encoding', 1, /utf-16le/],
    ['a workbook', bytes('PK\x03\x04\x14\0\0\0'), 'invalid-csv', undefined, /workbook/],
    ['gzip', bytes('\x1f\x8b\x08\0'), 'invalid-csv', undefined, /gzip/],
    ['JSON', '[\n {"a": 1, "b": 2}\n]', 'invalid-csv', undefined, /JSON/],
    ['other binary data', bytes('\x01\x02\x03\x04'.repeat(50)), 'invalid-csv', undefined, /binary/],
    ['a huge cell', `a,b\n1,2\n3,"${'x'.repeat(17 << 20)}"\n`, 'limit', 3, /one cell/],
    ['a huge first line', 'x'.repeat(17 << 20), 'limit', 1, /one cell/],
    ['too many columns', `${'a,'.repeat(5_000_001)}\n1\n`, 'limit', 1, /columns/],
  ])('%s', async (_, source, code, line, message) => {
    const error = await failureOf(readCsv(source));
    expect([error.code, error.line]).toEqual([code, line]);
    expect(error.message).toMatch(message);
    expect((await read('a\n1')).columns).toEqual([[1]]);
  });

  test.each([
    [{ delimeter: ';' }, /Did you mean "delimiter"/],
    [{ delimiter: '::' }, /one ASCII character/],
    [{ encoding: 'klingon' }, /TextDecoder/],
    [{ dateOrder: 'day' }, /dmy/],
    [{ types: { nmae: 'date' } }, /Did you mean "name"/],
  ])('the option %j', async (options, message) => {
    await expect(readCsv(text, options)).rejects.toThrow(message);
  });
});

test('a last row of sums without a label is kept, with a warning that `skipFooter` settles', async () => {
  const body = 'item,n,mean,price\na,3,1.5,1.10\nb,4,2.5,2.25\nc,,2,0.33\nd,9,4,7.00\ne,1,5,1.01\n';
  const summed = `${body},17,3,11.70\n`;
  const table = await read(summed);
  expect([table.columns[1].at(-1), notices(table)]).toEqual([17, ['possible-totals@7']]);
  expect(await read(summed, { skipFooter: 1 })).toEqual(await read(body));
  expect(notices(await read(summed, { skipFooter: 0 }))).toEqual([]);
  expect(notices(await read(`${body}f,17,3,2.70\n`))).toEqual([]);
});
