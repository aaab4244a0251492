import { formatRanking, informationGain, rankFeatures, selectFeatures } from 'infogain';
import { seeded, times } from '../support/random.js';
import { irisRows } from '../support/tables.js';

const random = seeded(1);
const churn = times(400, (row) => (row % 4 === 0 ? 'yes' : 'no'));
const signal = (size) => churn.map((label) => random.normal() + (label === 'yes' ? size : 0));
const linesOf = async (data, options) =>
  formatRanking(await rankFeatures({ ...data, churn }, { target: 'churn' }), options).split('\n');

test('a ranking has a line a column, with its bar, share, q-value, direction and flags', async () => {
  const calls = signal(2);
  expect(await linesOf({ noise: signal(0), tenure: signal(-1), calls, copy: calls })).toEqual([
    'churn: 400 rows, 25.0% yes',
    '',
    expect.stringMatching(/^# {2}column +share +q-value +effect +flags$/),
    expect.stringMatching(/^1 {2}calls +█{16} +\d\d\.\d% +\de-\d+ +rising$/),
    expect.stringMatching(/^2 {2}copy +█{16} .* rising +duplicate of #1$/),
    expect.stringMatching(/^3 {2}tenure +█{2,8}[^█].* falling$/),
    expect.stringMatching(/^4 {2}noise +\d\.\d% +0\.\d+ +weak$/),
  ]);
});

test('a wide table shows its findings, and counts the rest', async () => {
  const wide = Object.fromEntries(times(500, (i) => [`gene${i}`, signal(i < 3 ? 2 : 0)]));
  const lines = await linesOf(wide);
  expect([lines.length, lines.at(-1)]).toEqual([24, '… and 480 more columns, all weak']);
  expect((await linesOf(wide, { top: 1 })).at(-1)).toMatch(/499 more columns, of which 49\d weak/);
});

test('no name makes a line too wide, breaks one, or reaches the terminal as a code', async () => {
  const long = `${'very '.repeat(60)}long`;
  const values = signal(2);
  const lines = await linesOf({
    [long]: values,
    [`${long}er`]: values,
    ['顧客'.repeat(40)]: signal(1),
    'a\x1b[2J\n\x9b\u202eb': signal(1),
  });
  expect(lines).toHaveLength(7);
  for (const line of lines) {
    expect(line.replace(/[顧客]/g, '..').length).toBeLessThanOrEqual(100);
    expect(line).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(lines.join()).toMatch(/….* long +█.*….*longer +█/);
  expect(lines.join()).toContain('a\\u001b[2J');
});

test('it takes any ranking or selection, and nothing else', async () => {
  const textbook = informationGain(irisRows(), { target: 'Species' });
  expect(formatRanking(await textbook)).toMatch(
    /^Species: 150 rows, 3 classes\n\n.*importance\n[^]*Petal.Width +█{16} +0\.9554/,
  );
  expect(
    formatRanking(await selectFeatures({ noise: signal(0), churn }, { target: 'churn' })),
  ).toMatch(/No columns\.$/);
  expect(() => formatRanking(textbook)).toThrow(/await/);
});
