import { csvOf, useExplorer } from '../support/explorer.js';
import { savedBytes, sheetOf, workbookOf } from '../support/files.js';
import { realFile, realTableNames } from '../support/real-tables.js';
import { describeWithReference, fixtureText } from '../support/tables.js';

const rig = useExplorer();
const iris = fixtureText('iris');
const irisOrder = ['Petal.Width', 'Petal.Length', 'Sepal.Length', 'Sepal.Width'];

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
  await explorer.fill('Target', 'sex');
  expect(await explorer.text('.headline')).toContain('333 rows, and 11 left out');

  await explorer.paste(iris.replaceAll(',', '\t'));
  expect(await explorer.names()).toEqual(irisOrder);
});

test('it opens every format, any sheet, and a table whose features are rows', async () => {
  const explorer = await rig.open();
  await explorer.upload('shops.csv', savedBytes('shops.csv'));
  const names = await explorer.names();
  for (const ending of ['.csv.gz', '.parquet', '.xlsx', '.json', '-lz4.feather']) {
    await explorer.upload(`shops${ending}`, savedBytes(`shops-pandas${ending}`));
    expect([await explorer.text('h1'), await explorer.names()]).toEqual([`shops${ending}`, names]);
  }

  const sheet = (name) => sheetOf({ [name]: [1, 2, 3, 4], w: [4, 4, 2, 1], y: [0, 0, 1, 1] });
  await explorer.upload('book.xlsx', workbookOf({ North: sheet('n'), South: sheet('s') }));
  await explorer.fill('Target', 'w');
  await explorer.choose('Sheet', 'South');
  expect((await explorer.names()).sort()).toEqual(['s', 'w']);
  await explorer.choose('Sheet', 'North');
  expect((await explorer.names()).sort()).toEqual(['n', 'y']);

  await explorer.upload('genes.csv', 'gene,a,b,c,d,e,f\nclass,x,x,x,y,y,y\nTP53,1,2,1,8,9,8');
  await explorer.show('Data');
  await explorer.choose('Features are', 'Rows');
  expect(await explorer.texts('th .name')).toEqual(['gene', 'class', 'TP53']);
  expect(await explorer.target()).toBe('class');
});

test('the target is guessed past IDs and by its name, and is marked as a guess', async () => {
  const explorer = await rig.open();
  const measured = (i) => [7, 8, 9, 10, 11].map((period) => i % period);
  for (const [header, cells, guess] of [
    ['size,won,ref', (i) => [i % 7, i % 7 > 3, `r${i}`], 'won'],
    ['size,won,ticket', (i) => [i % 7, i % 7 > 3, 100_003 + ((i * 7919) % 99_991)], 'won'],
    ['size,won,customerId', (i) => [i % 7, i % 7 > 3, (i * 37) % 50], 'won'],
    ['label,size,won', (i) => [i % 2, i % 7, i % 3], 'label'],
    ['Survived,size,port', (i) => [i % 2, i % 7, `p${i % 3}`], 'Survived'],
    ['is_churn,size,port', (i) => [i % 2, i % 7, `p${i % 3}`], 'is_churn'],
    ['size,SalePrice,width', (i) => [i % 7, (i % 40) * 1.5, (i % 31) / 4], 'SalePrice'],
    ['price,size,wagon', (i) => [(i % 40) * 1.5, i % 7, i % 2], 'price'],
    ['size,price,won', (i) => [i % 7, (i % 40) * 1.5, i % 2], 'won'],
    ['kind,size,sex', (i) => [`k${i % 3}`, i % 7, ['f', 'm', 'f', 'm', ''][i % 5]], 'kind'],
    ['kind,a,b,c,d,e,f', (i) => [`k${i % 3}`, ...measured(i), i % 9], 'kind'],
    ['kind,a,b,c,d,e,mark', (i) => [`k${i % 3}`, ...measured(i), 20 + (i % 9)], 'mark'],
    ['kind,a,b,c,d,e,won', (i) => [`k${i % 3}`, ...measured(i).map((x) => x % 2), i % 2], 'won'],
  ]) {
    await explorer.upload('a.csv', csvOf(header, 60, cells));
    expect([header, await explorer.target()]).toEqual([header, guess]);
  }
  expect(await explorer.text('.guess')).toBe('a guess');
  await explorer.fill('Target', 'kind', 'Tab');
  expect([await explorer.target(), await explorer.text('.guess')]).toEqual(['kind', '']);
});

describeWithReference('on the real tables', () => {
  test('the guess is the column that each was collected for', async () => {
    const explorer = await rig.open();
    for (const name of realTableNames) {
      const { text, target } = realFile(name);
      await explorer.upload('a.csv', text);
      expect([name, await explorer.target()]).toEqual([name, target]);
    }
  });
});

test('a table that was replaced comes back with its settings', async () => {
  const explorer = await rig.open();
  await explorer.upload('flowers.csv', iris);
  await explorer.press('Exclude');
  await explorer.page.getByLabel('Samples').press('ArrowDown');
  await explorer.page.keyboard.press('Escape');
  await explorer.settled();
  expect(await explorer.text('h1')).toBe('flowers.csv');

  await explorer.paste('Dear all,\nsee you,then');
  await explorer.press('Bring it back');
  expect(await explorer.names()).toEqual(irisOrder.slice(1));
  await explorer.choose('Tables', 'Iris');
  await explorer.choose('Tables', 'Penguins');
  await explorer.choose('Tables', 'flowers.csv');
  expect(await explorer.names()).toEqual(irisOrder.slice(1));
});

test('a reload keeps the theme, and warns only if there is work to lose', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  await explorer.press(/^Iris/);
  await explorer.press('Switch to the dark theme');
  await page.reload();
  await page.getByLabel('Switch to the light theme').waitFor();
  await explorer.upload('flowers.csv', iris);
  await explorer.show('Data');
  await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => location.reload())]);
  expect(explorer.faults.splice(0)).toEqual(['dialog: ']);
});

test('an error is in view, and leaves the table in place', async () => {
  const explorer = await rig.open(undefined, { viewport: { width: 1280, height: 600 } });
  await explorer.press(/^Iris/);
  await explorer.page.evaluate(() => scrollTo(0, 1e4));
  await explorer.upload('broken.csv', 'a,b\n1,"x\n2,y\n');
  expect(await explorer.text('[role=alert]')).toMatch(/broken\.csv could not be read.*line 2/i);
  expect((await explorer.page.getByRole('alert').boundingBox()).y).toBeGreaterThanOrEqual(0);
  await explorer.choose('Score', 'Gain ratio');
  expect(await explorer.scores()).toEqual(['0.8714', '0.8585', '0.4196', '0.2473']);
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
