// The page says only what is true, and shows which way things act.
import { csvOf, useExplorer } from '../support/explorer.js';
import { seeded, times } from '../support/random.js';

const rig = useExplorer();

/** "label: figure" for each row of the side panel's first chart. */
const effectsOf = async (explorer) =>
  (await explorer.texts('.effects svg rect title')).map((title) => title.replace(/ \(95%.*/, ''));

test('noise gets no headline, pick or pair, and an XOR is found under any binning', async () => {
  const random = seeded(4);
  const noise = times(200, () => times(30, () => random.normal().toFixed(3)));
  const header = `${times(30, (i) => `c${i}`)},y`;
  const explorer = await rig.open();
  await explorer.upload(
    'noise.csv',
    csvOf(header, 200, (i) => [...noise[i], i % 2]),
  );
  expect(await explorer.text('.headline')).toMatch(/^No column says more.*0 findings among 30/);
  expect(await explorer.texts('[role=rowgroup] > .line:first-child')).toHaveLength(1);
  await explorer.show('Select');
  expect(await explorer.text('.outcome')).toMatch(/^No column helps/);
  expect(await explorer.texts('.picks li')).toEqual([]);
  await explorer.show('Interactions');
  expect(await explorer.text('.result')).toMatch(/^No column's effect depends/);

  const xor = (row) => [...row, row[3] > 0 !== row[8] > 0];
  await explorer.upload(
    'xor.csv',
    csvOf(header, 200, (i) => xor(noise[i])),
  );
  await explorer.choose('Binning', 'MDL only');
  await explorer.show('Interactions');
  expect(await explorer.texts('.pairs h3')).toEqual(['c3 × c8']);
});

test('the three labels that carry a rare target lead, with their rates', async () => {
  const cells = (i) => {
    const [shop, visit] = [i % 40, Math.floor(i / 40)];
    const frauds = [7, 21, 33].includes(shop) ? 45 : 2;
    return [`shop ${shop}`, visit, visit < frauds ? 'yes' : 'no'];
  };
  const explorer = await rig.open();
  await explorer.upload('a.csv', csvOf('shop,visit,fraud', 20_000, cells));
  await explorer.press(/Label shop/, 'row');
  const effects = await effectsOf(explorer);
  expect(effects.slice(0, 3).sort()).toEqual(['shop 21: 9.0%', 'shop 33: 9.0%', 'shop 7: 9.0%']);
  expect(effects.at(-1)).toBe('28 more: 0.40%');
  expect(await explorer.text('.effects svg')).toContain('all rows: 1.0%');
  await explorer.press('Show all 40 values');
  expect(await effectsOf(explorer)).toHaveLength(40);

  const direction = () => explorer.text('[role=row]:has([title=visit]) .direction');
  expect(await direction()).toContain('falls');
  await explorer.page.getByLabel('Class', { exact: true }).focus();
  await explorer.choose('Class', 'no');
  expect(await explorer.page.evaluate(() => document.activeElement.value)).toBe('no');
  expect(await direction()).toContain('rises');
  expect((await effectsOf(explorer))[0]).toMatch(/: 99.60%$/);
});

test('groups and readings are shown, and can be overruled', async () => {
  const random = seeded(6);
  const customers = times(100, () => [random.normal().toFixed(4), random.below(2)]);
  const visit = (i) => [`c${i % 100}`, ...customers[i % 100]];
  const explorer = await rig.open();
  const flagsOf = (name) => explorer.text(`[role=row]:has([title=${name}]) .badges`);
  await explorer.upload('visits.csv', csvOf('customer,luck,y', 2000, visit));
  expect(await explorer.text('.headline')).toMatch(/^No column.*in 100 groups by/);
  expect(await explorer.text('.findings')).not.toContain('`');
  await explorer.press('The rows are independent');
  expect(await flagsOf('luck')).not.toContain('weak');
  await explorer.fill('Groups', 'customer');
  expect([await explorer.names(), await flagsOf('luck')]).toEqual([['luck'], 'weak']);

  const order = () => {
    const time = new Date(Date.UTC(2024, 0, 1, random.below(5000), random.below(60)));
    return [time.toISOString(), Number(random.below(10) < (time.getUTCHours() >= 20 ? 7 : 1))];
  };
  await explorer.upload('orders.csv', csvOf('time,y', 2000, order));
  expect(await explorer.text('[role=gridcell].direction')).toBe('by hour');
  expect(await effectsOf(explorer)).toHaveLength(24);
  await explorer.press('Read it plainly');
  expect(await flagsOf('time')).toBe('weak');
  await explorer.press('Leave it to the page');
  expect(await explorer.text('[role=gridcell].direction')).toBe('by hour');
});

test('a rating has a mean and a ramp, and a bar is read by keyboard or by touch', async () => {
  const explorer = await rig.open(undefined, { hasTouch: true });
  const { page } = explorer;
  const cells = (i) => [20_000 * (i % 11) + 1000 * (i % 7), i % 11];
  await explorer.upload('a.csv', csvOf('pay,rating', 440, cells));
  expect((await effectsOf(explorer))[0]).toBe('up to 13,000: 0.0');
  const colors = await page.$$eval('.legend i', (all) => all.map(({ style }) => style.background));
  expect(new Set(colors).size).toBe(11);
  const chart = page.getByRole('img', { name: 'pay by rating' });
  const readout = page.locator('figure', { has: chart }).getByRole('status');
  await chart.press('ArrowRight');
  expect(await readout.textContent()).toMatch(/ · 0: \d+$/);
  await chart.locator('rect:has(title)').last().tap();
  expect(await readout.textContent()).toMatch(/ · 10: \d+$/);
});

test('a skew, a few 9999s or gaps leave the plots readable, with every row in them', async () => {
  const random = seeded(8);
  const cells = (i) => {
    const [a, isGap] = [random.normal(), i % 4 === 0];
    const age = i % 50 === 1 ? 9999 : 20 + random.below(60);
    const odd = [i % 2 ? 1e308 : -1e308, 1 + (i % 2) * 2e-9, 7, ''];
    return [Math.exp(2.5 * a).toPrecision(4), isGap ? '' : age, ...odd, a > 0 !== isGap];
  };
  const explorer = await rig.open();
  await explorer.upload('a.csv', csvOf('income,age,huge,close,fixed,void,y', 1000, cells));
  const barsOf = async (name) => {
    await explorer.press(new RegExp(`(Number|Label) ${name}`), 'row');
    await explorer.page.getByRole('img', { name: new RegExp(`each \\w+ of ${name}$`) }).waitFor();
    await explorer.settled();
    const titles = await explorer.texts('.distribution svg rect title');
    return titles
      .map((title) => /^(.*), (\d+) rows?/.exec(title))
      .map(([, bar, rows]) => [bar, +rows]);
  };
  for (const name of ['income', 'age']) {
    const sizes = (await barsOf(name)).map(([, rows]) => rows);
    expect(sizes.reduce((a, b) => a + b)).toBe(1000);
    expect(sizes.filter((rows) => rows > 10).length).toBeGreaterThan(9);
  }
  expect((await barsOf('age')).slice(-2)).toEqual([
    ['over 80', 20],
    ['missing', 250],
  ]);
  expect(await barsOf('huge')).toEqual([
    ['-1e+308', 500],
    ['1e+308', 500],
  ]);
  expect(await barsOf('close')).toEqual([
    ['1', 500],
    ['1.000000002', 500],
  ]);
  for (const name of ['fixed', 'void']) expect(await barsOf(name)).toEqual([]);

  await explorer.show('Interactions');
  const plot = explorer.page.getByRole('img', { name: 'y by income and age' });
  expect(await plot.textContent()).toContain('missing');
  const places = await plot
    .locator('circle')
    .evaluateAll((dots) =>
      dots.map(
        ({ cx, cy }) => `${Math.floor(cx.baseVal.value / 40)} ${Math.floor(cy.baseVal.value / 40)}`,
      ),
    );
  expect(places).toHaveLength(1000);
  expect(new Set(places).size).toBeGreaterThan(30);
});

test('on a phone, no number in a label is cut short, and no two labels collide', async () => {
  const random = seeded(9);
  const cells = (i) => {
    const [dose, ward, drug] = [random.uniform() / 7e3, i % 7, (i >> 3) % 8];
    const isMiddling = dose > 4e-5 && dose < 9e-5;
    const risk = 0.1 + 0.3 * isMiddling + 0.5 * ((ward + drug) % 2);
    return [dose, `ward number ${ward}`, `medicine ${drug}`, Number(random.uniform() < risk)];
  };
  const explorer = await rig.open(undefined, { viewport: { width: 360, height: 800 } });
  await explorer.upload('a.csv', csvOf('dose,ward,drug,y', 3000, cells));
  expect(await explorer.text('.effects svg')).toMatch(/^[^…]*over 0\.0000\d+to 0\.0000\d+[^…]*$/);
  await explorer.show('Interactions');
  const plot = explorer.page.getByRole('img', { name: 'y by ward and drug' });
  const slants = await plot
    .getByText(/^medicine \d$/)
    .evaluateAll((labels) => labels.map((label) => label.getAttribute('transform')));
  expect(slants).toEqual(times(8, () => expect.stringContaining('rotate(-45)')));
});
