import { useExplorer } from '../support/explorer.js';
import { times } from '../support/random.js';
import { fixtureText } from '../support/tables.js';

const rig = useExplorer();
const iris = fixtureText('iris');
const irisOrder = ['Petal.Width', 'Petal.Length', 'Sepal.Length', 'Sepal.Width'];
const csv = (header, rows, make) => [header, ...times(rows, make)].join('\n');
const targetOf = ({ page }) => page.getByLabel('Target', { exact: true }).inputValue();

test('a picked, a dropped and a pasted table each rank at once', async () => {
  const explorer = await rig.open();
  await explorer.upload('flowers.csv', iris);
  expect(await explorer.text('.file')).toBe('flowers.csv150 rows × 5 columns');
  expect(await explorer.names()).toEqual(irisOrder);

  await explorer.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'birds.csv'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, fixtureText('penguins'));
  await explorer.settled();
  expect(await explorer.text('h1')).toBe('birds.csv');
  expect(await targetOf(explorer)).toBe('sex');
  expect(await explorer.text('.headline')).toContain('333 rows, and 11 left out');

  await explorer.page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    iris.replaceAll(',', '\t'),
  );
  await explorer.settled();
  expect(await explorer.names()).toEqual(irisOrder);
});

test('the guess at the target passes over an ID, and prefers a telling name', async () => {
  const explorer = await rig.open();
  await explorer.upload(
    'a.csv',
    csv('size,won,ref', 60, (i) => `${i % 7},${i % 7 > 3},r${i}`),
  );
  expect(await targetOf(explorer)).toBe('won');
  expect(await explorer.text('[role=row]:has([title=ref]) .badges')).toContain('identifier');
  await explorer.upload(
    'b.csv',
    csv('label,size,won', 60, (i) => `${i % 2},${i % 7},${i % 3}`),
  );
  expect(await targetOf(explorer)).toBe('label');
});

test('an error leaves the table in place, and offers the control that settles it', async () => {
  const explorer = await rig.open();
  await explorer.press(/^Iris/);
  await explorer.upload('broken.csv', 'a,b\n1,"x\n2,y\n');
  expect(await explorer.text('[role=alert]')).toMatch(/broken\.csv could not be read.*line 2/i);
  await explorer.choose('Score', 'Gain ratio');
  expect(await explorer.scores()).toEqual(['0.8714', '0.8585', '0.4196', '0.2473']);

  await explorer.upload('old.csv', Buffer.from(iris.replace('Petal.Width', 'Pétale'), 'latin1'));
  expect(await explorer.text('h1')).toBe('iris.csv');
  await explorer.choose('Encoding', 'Western (Windows-1252)');
  expect((await explorer.names())[0]).toBe('Pétale');
  expect(await explorer.texts('[role=alert]')).toEqual([]);
});

test('a reading that is cancelled leaves the table in place', async () => {
  const explorer = await rig.open();
  await explorer.press(/^Iris/);
  await explorer.page.evaluate(async () => {
    const menu = document.querySelector('[aria-label=Samples]');
    menu.value = 'Synthetic genes';
    menu.dispatchEvent(new Event('change'));
    while (!document.querySelector('.loading progress[value]')) await new Promise(setTimeout);
    document.querySelector('.loading button').click();
  });
  await explorer.choose('Score', 'Gain ratio');
  expect(await explorer.text('h1')).toBe('iris.csv');
  expect(await explorer.names()).toEqual(irisOrder);
  expect(await explorer.texts('[role=alert]')).toEqual([]);
});

const weight = (i) => `${i % 5}.5`;

test.each([
  ['Date order', 'Day first', csv('day,y', 9, (i) => `0${i + 1}/02/2024,${i % 2}`), '2024-02-01'],
  ['Separator', 'Colon', csv('x:y', 9, (i) => `${weight(i)}:c${i % 2}`), '0.5'],
  ['Header', 'First row', csv('7.5,1', 9, (i) => `${weight(i + 1)},${i % 2}`), '1.5'],
  ['Decimal mark', 'Comma: 1.234,5', csv('x\ty', 9, (i) => `${i + 1},250\t${i % 2}`), '1.25'],
])('a warning comes with its control: %s', async (label, choice, text, firstCell) => {
  const explorer = await rig.open();
  await explorer.upload('doubtful.csv', text);
  expect(await explorer.texts('.findings label')).toEqual([label]);
  expect(await explorer.text('.findings p')).not.toContain('`');
  await explorer.choose(label, choice);
  expect(await explorer.texts('.findings')).toEqual([]);
  await explorer.show('Data');
  expect((await explorer.texts('td'))[0]).toBe(firstCell);
});

test("a column's kind is changed in the preview, and the ranking follows", async () => {
  const explorer = await rig.open();
  await explorer.press(/^Penguins/);
  expect(await explorer.text('.credit')).toContain('Gorman, Williams and Fraser');
  await explorer.show('Data');
  expect((await explorer.texts('td')).slice(21, 24)).toEqual(['Adelie', 'Torgersen', 'missing']);
  await explorer.choose('Kind of body_mass_g', 'Label');
  await explorer.show('Ranking');
  await explorer.press(/body_mass_g/, 'row');
  expect(await explorer.text('.column-panel .heading .hint')).toContain('94 values · 2 missing');
  expect(await explorer.text('.distribution')).toMatch(/82 more.*missing/);
});
