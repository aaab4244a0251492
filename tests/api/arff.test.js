import { readFileSync } from 'node:fs';
import { rankFeatures, readCsv } from 'infogain';
import { notices, read } from '../support/csv.js';
import { times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const small = readFileSync(new URL('../fixtures/exports/comments.arff', import.meta.url), 'utf8');
const header = `@RELATION 'a table'
@ATTRIBUTE 'sepal length'\tREAL % in cm
@attribute grade{1,2,'3 or more'}
@attribute note string
@attribute seen date "yyyy-MM-dd HH:mm"
@DATA
`;

test.each([
  ['as it is', small],
  ['under a long preamble', '% It\'s a "note", of sorts\n'.repeat(9000) + small],
  ['with CRLF and a byte order mark', `\ufeff${small.replaceAll('\n', '\r\n')}`],
  ['with spaces for commas', small.replace(/^(\d+),(\d+),/gm, '$1 $2\t')],
])('a file gives what its CSV gives, %s', async (_, text) => {
  const csv = `a,b,y\n${small.split('@data\n')[1]}`;
  expect(await read(text)).toEqual(await read(csv));
  const rank = (source) => rankFeatures(new Blob([source]), { target: 'y' });
  expect(await rank(text)).toEqual(await rank(csv));
});

test('quotes, escapes, comments, missing values and sparse rows', async () => {
  const rows = [
    `5.1, 1, 'it\\'s, "fine"', "2024-01-02 03:04"`,
    '% a comment, among the rows',
    "?,'3 or more',NA,? % the last",
    "{1 2, 2 'x y'}",
    '{0 7},{0.5}',
  ];
  const table = await read(header + rows.join('\n'));
  expect(table).toMatchObject({
    names: ['sepal length', 'grade', 'note', 'seen'],
    kinds: ['numeric', 'categorical', 'categorical', 'date'],
    columns: [
      [5.1, null, 0, 7],
      ['1', '3 or more', '2', '1'],
      ['it\'s, "fine"', 'NA', 'x y', null],
      ['2024-01-02T03:04:00.000Z', null, null, null],
    ],
  });
  expect(notices(table)).toEqual(['ignored-weights@11']);
});

test('sparse rows may grow past a block', async () => {
  const attributes = times(1000, (i) => `@attribute w${i} numeric\n`).join('');
  const rows = times(5000, (row) => `{${row % 1000} ${row + 1}}\n`).join('');
  const table = await readCsv(`@relation r\n${attributes}@data\n${rows}`);
  const { w999 } = await table.toColumns(['w999']);
  table.dispose();
  expect([w999.length, [...w999.filter(Boolean)]]).toEqual([5000, [1000, 2000, 3000, 4000, 5000]]);
});

test('a CSV may start with a percent sign or an at sign', async () => {
  expect((await read('%change,b\n1,2')).names).toEqual(['%change', 'b']);
  expect((await read('@relation,b\n1,2')).names).toEqual(['@relation', 'b']);
});

test.each([
  ['@relation r\n@attribute a numeric\n', 'no-rows', undefined, /@data/],
  ['@relation r\n@attribute bag relational\n@data\n', 'invalid-csv', 2, /"relational"/],
  [`${header}1,1,'open,?`, 'invalid-csv', 7, /never closed/],
  [`${header}\n{9 1}`, 'invalid-csv', 8, /indices below 4/],
  [`${header}1,1,a,?,5`, 'invalid-csv', 7, /too many cells/],
  [`${header}1,1,a,?,5\n{9 1}`, 'invalid-csv', 7, /too many cells/],
])('%j is refused', async (text, code, line, message) => {
  const error = await failureOf(readCsv(text));
  expect([error.code, error.line]).toEqual([code, line]);
  expect(error.message).toMatch(message);
});
