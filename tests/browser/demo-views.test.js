import { cutAttrs, rankFeatures, relief, selectFeatures } from 'infogain';
import { csvOf, useExplorer } from '../support/explorer.js';
import { seeded, times } from '../support/random.js';
import { attributesOf, fixtureText } from '../support/tables.js';

const rig = useExplorer();

test('the ranking follows the score, unit, target, order, search and exclusions', async () => {
  const explorer = await rig.open();
  await explorer.press(/^Iris/);
  expect(await explorer.text('.headline h2')).toBe(
    'Petal.Width says the most about Species, then Petal.Length',
  );
  expect(await explorer.scores()).toEqual(['86%', '84%', '40%', '23%']);
  await explorer.choose('Score', 'Information gain');
  await explorer.choose('Unit', 'Nats');
  expect(await explorer.scores()).toEqual(['0.9554', '0.9403', '0.4521', '0.2673']);
  await explorer.choose('Binning', 'None');
  expect((await explorer.scores())[0]).toBe('1.0025');
  await explorer.choose('Binning', 'MDL only');

  await explorer.press('Column');
  expect((await explorer.names())[0]).toBe('Petal.Length');
  await explorer.fill('Search columns or flags', 'sepal');
  expect(await explorer.names()).toEqual(['Sepal.Length', 'Sepal.Width']);
  await explorer.press('Exclude 2 matches');
  expect(await explorer.names()).toEqual(['Petal.Length', 'Petal.Width']);
  await explorer.press('Restore Sepal.Width');
  await explorer.fill('Target', 'petal.w');
  expect(await explorer.names()).toEqual(['Petal.Length', 'Sepal.Width', 'Species']);
  expect(await explorer.text('.headline')).toContain('a numeric target');
});

test('the keyboard opens a column, with its cuts and the entropies behind its score', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  await explorer.press(/^Iris/);
  await explorer.choose('Unit', 'Nats');
  await page.getByRole('grid').press('ArrowDown');
  await page.getByRole('img', { name: 'Petal.Length by Species' }).getByText('4.75').waitFor();
  expect(await explorer.texts('.distribution text')).toEqual(expect.arrayContaining(['2.45']));
  expect(await explorer.texts('.sum dd')).toEqual(['1.0953', '1.0986', '1.2536', '0.9403']);

  await page.keyboard.press('Delete');
  await explorer.settled();
  expect(await explorer.names()).toEqual(['Petal.Width', 'Sepal.Length', 'Sepal.Width']);
  expect(await explorer.text('.column-panel h2')).toBe('Sepal.Length');

  await explorer.press('Stability', 'checkbox');
  expect((await explorer.texts('[role=gridcell].interval'))[0]).toMatch(/^1/);
  await page.getByRole('tab', { name: 'Ranking' }).press('ArrowRight');
  expect(await explorer.text('[role=tab][aria-selected=true]')).toBe('Select');
});

test('one gesture excludes one column, and each can be restored', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  const names = times(10, (i) => `c${i}`);
  const cells = (row) => [...times(10, (i) => (row >> (i % 4)) % (i + 2)), row % 2];
  await explorer.upload('a.csv', csvOf(`${names},y`, 64, cells));
  await page.getByRole('button', { name: 'Exclude', exact: true }).dblclick({ delay: 30 });
  await page.locator('.action button').first().dblclick({ delay: 30 });
  for (const key of ['End', 'Delete', 'Delete']) await page.getByRole('grid').press(key);
  await explorer.settled();
  expect(await explorer.names()).toHaveLength(7);

  const [first] = await explorer.texts('.excluded .name');
  await explorer.fill('Search columns or flags', 'c');
  await explorer.press('Exclude 7 matches');
  await explorer.press('See all 10');
  await explorer.press(`Restore ${first}`);
  expect(await explorer.names()).toEqual([first]);
});

test('a sort ends with its column, and stability goes on behind another view', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  await explorer.press(/^Iris/);
  const names = await explorer.names();
  await explorer.press('All scores', 'checkbox');
  await explorer.press('Chance');
  expect(await explorer.names()).not.toEqual(names);
  await explorer.press('All scores', 'checkbox');
  expect(await explorer.names()).toEqual(names);

  const release = await explorer.holdEngine();
  await page.getByLabel('Stability').check();
  await page.getByRole('tab', { name: 'Data' }).click();
  await release();
  // It takes turns with the stability, which is the shorter work.
  await explorer.show('Select');
  await page.waitForTimeout(500);
  await explorer.holdEngine();
  await page.getByRole('tab', { name: 'Ranking' }).click();
  expect((await explorer.texts('[role=gridcell].interval'))[0]).toMatch(/^1/);
});

test('a copy far down the ranking is listed, and can be put on the map', async () => {
  const random = seeded(3);
  const cells = (row) => {
    const columns = times(57, (i) => (random.normal() + ((row % 2) * (56 - i)) / 10).toFixed(3));
    return [...columns, columns[56], row % 2];
  };
  const explorer = await rig.open();
  await explorer.upload('a.csv', csvOf(`${times(57, (i) => `c${i}`)},copy,y`, 300, cells));
  await explorer.show('Associations');
  await explorer.press('c56 and copy');
  await explorer.page
    .locator('.heat-map title', { hasText: 'c56 and copy: 1.0000' })
    .waitFor({ state: 'attached' });
});

test("Select shows what forward selection explains, and where the library's methods agree", async () => {
  const file = new Blob([fixtureText('penguins')]);
  const options = { target: 'species' };
  const { features: forward } = await selectFeatures(file, options);
  const explorer = await rig.open();
  await explorer.press(/^Penguins/);
  await explorer.show('Select');
  expect(await explorer.texts('.forward .name')).toEqual(attributesOf({ features: forward }));
  const figure = parseFloat((await explorer.texts('.forward b')).at(-1));
  expect(Math.abs(figure - 100 * forward.at(-1).explained)).toBeLessThanOrEqual(0.5);
  expect(await explorer.texts('.forward circle')).toHaveLength(forward.length);

  const picks = [
    attributesOf(await selectFeatures(file, { ...options, k: 3 })),
    cutAttrs(await rankFeatures(file, options), { k: 3 }),
    cutAttrs(await relief(file, options), { k: 3 }),
  ];
  await explorer.fill('Columns to pick', '3');
  const release = await explorer.holdEngine();
  await explorer.page.getByLabel('Third method').selectOption({ label: 'ReliefF' });
  expect(await explorer.texts('.venn, .method:last-child .picks')).toEqual([]);
  await release();
  expect(await explorer.texts('.methods .picks .name')).toEqual(picks.flat());
  expect((await explorer.texts('.regions .name')).sort()).toEqual(
    [...new Set(picks.flat())].sort(),
  );
  expect(await explorer.texts('.regions li:has-text("All three") .name')).toEqual(
    picks[0].filter((name) => picks.every((names) => names.includes(name))),
  );

  await explorer.fill('Columns to pick', '6');
  expect(await explorer.text('.method:last-child li:has-text("sex") .badge')).toBe('weak');
  await explorer.press(picks[1][2]);
  expect(await explorer.text('.column-panel h2')).toBe(picks[1][2]);
});

test('the synthetic sample shows what was planted in it, in a list of few elements', async () => {
  const explorer = await rig.open();
  const { page } = explorer;
  await explorer.press(/^Synthetic genes/);
  expect(await explorer.text('.credit')).toContain('Synthetic data');
  const names = await explorer.names();
  expect(names.slice(0, 12).filter((name) => name.startsWith('signal_'))).toHaveLength(12);
  expect(names.length).toBeLessThan(40);
  expect(await explorer.text('[role=row]:has([title=signal_1_copy]) .badge')).toBe('duplicate');

  const [findings] = (await explorer.text('.headline .hint')).match(
    /^1[234] findings among 20,000 columns/,
  );

  await page.getByRole('grid').press('End');
  await explorer.settled();
  expect((await explorer.texts('[role=gridcell].rank')).at(-1)).toBe('20,000');

  await explorer.show('Associations');
  expect(await explorer.texts('.associations dl > div')).toContain(
    'signal_1 and signal_1_copy1.0000',
  );

  await explorer.show('Ranking');
  await explorer.fill('Search columns or flags', 'weak');
  await explorer.press(/^Exclude [\d,]+ matches/);
  expect(await explorer.text('.headline .hint')).toContain(findings);

  await explorer.press(/^See all/);
  await explorer.fill('Search excluded columns', 'xor');
  await explorer.press('Restore 2 matches');
  await explorer.press('Close');
  await explorer.show('Interactions');
  expect((await explorer.texts('.pairs h3'))[0]).toBe('xor_a × xor_b');
  expect(await page.locator('.pairs li').first().locator('circle').count()).toBe(1200);
});
