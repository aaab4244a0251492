import { csvOf, useExplorer } from '../support/explorer.js';
import { fixtureText } from '../support/tables.js';

const rig = useExplorer();
const weight = (i) => `${i % 5}.5`;
const weights = csvOf('x,y', 9, (i) => `${weight(i)},c${i % 2}`);

test('each warning comes with one click that settles it, and names no option', async () => {
  const explorer = await rig.open();
  for (const [button, text, firstCell, rows] of [
    ['Read the day first', csvOf('day,y', 9, (i) => `0${i + 1}/02/2024,${i % 2}`), '2024-02-01', 9],
    ['Split at each colon', weights.replaceAll(',', ':'), '0.5', 9],
    ['Use it as the header', csvOf('7.5,1', 9, (i) => `${weight(i + 1)},${i % 2}`), '1.5', 9],
    ['Use the decimal comma', csvOf('x\ty', 9, (i) => `${i + 1},250\t${i % 2}`), '1.25', 9],
    ['Keep it as data', `${weights}\nTotal,`, '0.5', 10],
  ]) {
    await explorer.upload('doubtful.csv', text);
    await explorer.show('Data');
    expect(await explorer.text('.findings p')).not.toContain('`');
    await explorer.press(button);
    expect(await explorer.texts('.findings button')).not.toContain(button);
    expect([button, await explorer.text('.file span')]).toEqual([
      button,
      `${rows} rows × 2 columns`,
    ]);
    if (rows === 9) expect((await explorer.texts('td'))[0]).toBe(firstCell);
  }
  await explorer.upload('titled.csv', `Weights,\n${weights}`);
  await explorer.show('Data');
  await explorer.press('Start the table there');
  expect((await explorer.texts('th .name'))[0]).toContain('Weights');
});

test('a file in another encoding comes with advice, a preview and one click', async () => {
  const explorer = await rig.open();
  const text = csvOf('town,y', 40, (i) => `${i === 30 ? 'Zürich' : 'Bern'},${i % 2}`);
  for (const [bytes, advice, button, preview] of [
    [Buffer.from(text, 'latin1'), 'Excel', 'Read as Western (Windows-1252)', 'town,y\nZürich,0'],
    [Buffer.from(`\ufeff${text}`, 'utf16le'), 'UTF-16', 'Read as UTF-16 LE', 'town,y\nBern,0'],
  ]) {
    await explorer.upload('old.csv', bytes);
    expect(await explorer.text('[role=alert] p')).toContain(advice);
    expect(await explorer.text('[role=alert] p')).not.toContain('`');
    expect(await explorer.page.locator('[role=alert] pre').textContent()).toContain(preview);
    await explorer.press(button);
    expect([await explorer.texts('[role=alert]'), await explorer.names()]).toEqual([[], ['town']]);
  }
});

test('the controls show what is applied, and keep it', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  const kinds = () =>
    page.$$eval('th select', (menus) => menus.map(({ value }) => value[0]).join(''));
  const ask = (label, choice) => page.getByLabel(label).selectOption({ label: choice });
  await explorer.upload(
    'a.csv',
    csvOf('a,b,c,y', 30, (i) => [i % 3, i % 4, i % 5, i % 2]),
  );
  await explorer.show('Data');

  let release = await explorer.holdEngine();
  await ask('Kind of a', 'Label');
  await ask('Kind of b', 'Label');
  await release();
  expect(await kinds()).toBe('ccnn');

  release = await explorer.holdEngine();
  await ask('Kind of c', 'Label');
  await ask('Decimal mark', 'Comma: 1.234,5');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await release();
  expect(await kinds()).toBe('ccnn');
  expect(await page.getByLabel('Decimal mark').inputValue()).toBe('undefined');

  await explorer.choose('Header', 'First row');
  expect(await kinds()).toBe('ccnn');
  await explorer.choose('Header', 'None');
  expect(await explorer.texts('th .name')).toEqual(['x0', 'x1', 'x2', 'x3']);
  await explorer.choose('Header', 'First row');
  expect(await kinds()).toBe('ccnn');
});

test('a word for a missing value is added to the usual ones', async () => {
  const explorer = await rig.open();
  const cells = (i) => [['NA', 'red', 'blue'][i % 3], ['unknown', 'big', 'small'][i % 3], i % 2];
  await explorer.upload('a.csv', csvOf('colour,size,y', 30, cells));
  await explorer.show('Data');
  await explorer.fill('Missing values', 'unknown');
  expect(await explorer.texts('th .hint')).toEqual(['10 missing', '10 missing', 'none missing']);
  expect(await explorer.page.getByLabel('Missing values').inputValue()).toBe('unknown');
});

test("a column's kind is changed in the preview, and the ranking follows", async () => {
  const explorer = await rig.open();
  await explorer.upload('penguins.csv', fixtureText('penguins'));
  await explorer.fill('Target', 'species');
  await explorer.show('Data');
  expect((await explorer.texts('td')).slice(21, 24)).toEqual(['Adelie', 'Torgersen', 'missing']);
  await explorer.choose('Kind of body_mass_g', 'Label');
  await explorer.show('Ranking');
  await explorer.press(/body_mass_g/, 'row');
  expect(await explorer.text('.column-panel > .heading .hint')).toContain('94 values · 2 missing');
  expect(await explorer.text('.effects')).toMatch(/82 more.*missing/);
});
