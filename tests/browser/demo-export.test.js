import { execFile } from 'node:child_process';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { csvFormatRows, csvParse, csvParseRows } from 'd3-dsv';
import { discretize } from 'infogain';
import { root } from '../../scripts/lib/shell.mjs';
import { findBrowser } from '../support/browser.js';
import { csvOf, useExplorer } from '../support/explorer.js';
import { seeded, times } from '../support/random.js';
import { fixtureText } from '../support/tables.js';

const rig = useExplorer();

const run = promisify(execFile);

/** Runs the page's code in Node, as its first lines say, and resolves to what it prints. */
async function outputOf(code, { name, text }) {
  const { folder } = rig.site;
  const [, script] = /npm install infogain && node (\S+)/.exec(code);
  const library = JSON.stringify(pathToFileURL(join(root, 'dist/esm/index.js')));
  await writeFile(join(folder, name), text);
  await writeFile(join(folder, script), code.replace('"infogain"', library));
  return (await run(process.execPath, [script], { cwd: folder })).stdout;
}

test('the files hold the ranking and the selected columns', async () => {
  const explorer = await rig.open();
  await explorer.press(/^Iris/);
  await explorer.choose('Unit', 'Nats');
  await explorer.show('Export');
  await explorer.choose('Method', 'Share');
  // The click is what enters the number.
  await explorer.page.getByLabel('Columns to pick').fill('2');
  const reduced = csvParseRows(await explorer.save('Reduced table as CSV'));

  const [best] = csvParse(await explorer.save('Ranking as CSV'));
  expect(best).toMatchObject({ rank: '1', attribute: 'Petal.Width', kind: 'numeric', unit: 'nat' });
  expect(Number(best.infoGain)).toBeCloseTo(0.955436, 6);
  const result = JSON.parse(await explorer.save('Full result as JSON'));
  expect(result).toMatchObject({ unit: 'nat', rows: 150 });
  expect(result.features[0].cuts).toEqual([0.8, 1.75]);

  expect(reduced).toHaveLength(151);
  expect(reduced.slice(0, 2)).toEqual([
    ['Petal.Width', 'Petal.Length', 'Species'],
    ['0.2', '1.4', 'setosa'],
  ]);
  const discretized = csvParseRows(await explorer.save('Discretized table as CSV'));
  expect(discretized[1]).toEqual(['up to 0.8', 'up to 2.45', 'setosa']);
  expect(await explorer.save('Bins as SQL')).toMatch(
    /"Petal.Width" <= 0.8e0 THEN 'up to 0.8'[^]*FROM "iris";/,
  );
  expect(await explorer.save('Whole table as CSV')).toBe(fixtureText('iris'));
  expect(await explorer.text('[aria-label="The formula"]')).toBe(
    'Species ~ Petal.Width + Petal.Length',
  );
});

test('the discretized table has the bins on screen, also where MDL makes no cut', async () => {
  const random = seeded(2);
  const explorer = await rig.open();
  await explorer.upload(
    'a.csv',
    csvOf('x,y', 300, (i) => [(random.normal() + 0.35 * (i % 2)).toFixed(2), i % 2]),
  );
  const onScreen = (await explorer.texts('.effects svg text')).filter((text) =>
    /^(up to|over)/.test(text),
  );
  expect(onScreen).toHaveLength(4);
  await explorer.show('Export');
  await explorer.choose('Method', 'Share');
  const rows = csvParse(await explorer.save('Discretized table as CSV'));
  expect(new Set(rows.map(({ x }) => x))).toEqual(new Set(onScreen));
});

test('a tall table is binned block by block as the library bins it whole', async () => {
  const random = seeded(5);
  const cells = (i) => {
    const [x, shop, day] = [random.below(100), random.pick(['007', '7', 'x', '']), i % 300];
    const risk = 0.1 + (x > 60) * 0.2 + (shop === '007') * 0.3 + (day > 200) * 0.2;
    const date = new Date(Date.UTC(2024, 0, day)).toISOString().slice(0, 10);
    return [i % 9 ? `"${x},5"` : '', shop, date, Number(random.uniform() < risk)];
  };
  const text = csvOf('x,shop,date,y', 12_000, cells);
  const explorer = await rig.open();
  await explorer.upload('a.csv', text);
  await explorer.show('Export');
  const rows = csvParse(await explorer.save('Discretized table as CSV'));
  const { data } = await discretize(new Blob([text]), { target: 'y', method: 'auto' });
  /** Each row's bin, as the first row that has it. */
  const firstsOf = (labels) => labels.map((label) => labels.indexOf(label));
  for (const name of ['x', 'shop', 'date'])
    expect(firstsOf(rows.map((row) => row[name]))).toEqual(firstsOf(data[name]));
});

test('the report stands alone, and tells findings from the rest', async () => {
  const explorer = await rig.open();
  await explorer.press(/^Penguins/);
  await explorer.press('Exclude');
  await explorer.show('Export');
  const { page } = explorer;
  const report = await explorer.save('Report as HTML');
  expect(report).not.toMatch(/<script|src=|href=/);
  await page.setContent(report);
  expect(await explorer.text('h1')).toBe(
    'bill_length_mm says the most about species, then bill_depth_mm',
  );
  expect(await explorer.texts('td .column')).toEqual(await explorer.texts('figure h3'));
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.locator('figure svg:visible').count()).toBe(4);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  expect(await explorer.text('section:has-text("No link shown") .note')).toBe('sex');
  expect(await explorer.text('li')).toContain('Left out by choice: flipper_length_mm');
});

test('a file keeps the name and rows of its table, though another is opened meanwhile', async () => {
  const explorer = await rig.open();
  const text = csvOf('x,y', 150_000, (i) => `${i % 977},${i % 2}`);
  await explorer.upload('large.csv', text);
  await explorer.show('Export');
  const saved = await explorer.saving(() =>
    explorer.page.evaluate(() => {
      document.querySelector('[aria-label="Whole table as CSV"]').click();
      const menu = document.querySelector('[aria-label=Samples]');
      menu.value = 'Iris';
      menu.dispatchEvent(new Event('change'));
    }),
  );
  expect(await explorer.text('h1')).toBe('iris.csv');
  expect([saved.name, saved.text === `\ufeff${text}\n`]).toEqual(['large-table.csv', true]);
});

test('in LibreOffice, accents survive and no text becomes a formula', async () => {
  const explorer = await rig.open();
  const cells = (i) => [i % 2 ? 'Zürich' : '=2+3', i % 2 ? -1.5 : 4, i % 2 ? 'été' : '東京'];
  await explorer.upload('towns.csv', csvOf('Städte,=1+1,y', 40, cells));
  await explorer.show('Export');
  await explorer.choose('Method', 'Share');
  const { folder } = rig.site;
  const files = [];
  for (const title of ['Whole table', 'Ranking', 'Reduced table', 'Discretized table']) {
    const { name, path } = await explorer.saving(() => explorer.press(`${title} as CSV`));
    await copyFile(path, join(folder, name));
    files.push(name);
  }
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'office'))}`;
  const office = findBrowser('INFOGAIN_LIBREOFFICE', 'soffice');
  // Commas and quotes, and no word of the encoding.
  const steps = ['--headless', '--infilter=CSV:44,34,0', '--convert-to', 'fods'];
  await run(office, [profile, ...steps, ...files], { cwd: folder });
  const sheets = await Promise.all(
    files.map((name) => readFile(join(folder, name.replace(/csv$/, 'fods')), 'utf8')),
  );
  for (const sheet of sheets.map((xml) => xml.slice(xml.indexOf('<office:body>')))) {
    expect(sheet).toContain('<text:p>Städte</text:p>');
    expect(sheet).toContain('=1+1</text:p>');
    expect(sheet).not.toContain('table:formula');
  }
  expect(sheets[0]).toContain('<text:p>東京</text:p>');
  expect(sheets[0]).toContain('office:value-type="float" office:value="-1.5"');
  expect(sheets[1]).toContain('<text:p>bit</text:p>');
});

test("each view's code gives what the view shows", async () => {
  const explorer = await rig.open();
  await explorer.press(/^Penguins/);
  await explorer.press('Exclude');
  await explorer.fill('Target', 'sex');
  await explorer.choose('Score', 'Adjusted gain');
  const shown = {
    Ranking: '[role=gridcell].score',
    Associations: '.associations dd',
    Select: '.methods .number',
  };
  for (const [view, selector] of Object.entries(shown)) {
    await explorer.show(view);
    const [first] = await explorer.texts(selector);
    await explorer.press('Code');
    const code = await explorer.text('dialog pre');
    const table = await explorer.saving(() => explorer.press('Save penguins.csv'));
    await explorer.press('Close');
    const output = await outputOf(code, table);
    expect(output.replace(/\d+\.\d+/g, (number) => Number(number).toFixed(4))).toContain(first);
    expect(output).not.toContain('flipper_length_mm');
  }
});

describe('text from the file', () => {
  const markup = '</script><img src=x onerror=alert(1)>';
  const names = [markup, '=1+1', '__proto__', '"`${alert(2)}`\u0001\\', '@SUM(A1)'];
  const classes = ['=HYPERLINK("x")', '<b>red</b>'];
  const text = csvFormatRows([
    names,
    ...times(60, (i) => [
      -(i % 2) - i / 100,
      i % 2 ? '+a' : 'b;=2',
      i % 4,
      (i >> 1) % 2,
      classes[(i ^ (i >> 1)) % 2],
    ]),
  ]);

  test('stays text in every view and chart', async () => {
    const explorer = await rig.open();
    await explorer.upload(`${markup}.csv`, text);
    expect((await explorer.names()).sort()).toEqual(names.slice(0, 4).sort());
    for (const view of ['Ranking', 'Select', 'Associations', 'Interactions', 'Data', 'Export']) {
      await explorer.show(view);
      expect(await explorer.page.locator('main img, main script, [role=alert]').count()).toBe(0);
      if (view === 'Data') continue;
      if (view === 'Select') await explorer.choose('Third method', 'ReliefF');
      const svg = await explorer.save(view === 'Select' ? /as SVG: Columns/ : /as SVG/);
      const parsed = await explorer.page.evaluate((source) => {
        const { documentElement } = new DOMParser().parseFromString(source, 'image/svg+xml');
        const strays = documentElement.querySelectorAll('parsererror, script, img, b').length;
        return { strays, text: documentElement.textContent };
      }, svg);
      expect(parsed).toEqual({ strays: 0, text: expect.stringMatching(/<\/script>|<b>red/) });
    }
    await explorer.page.setContent(await explorer.save('Report as HTML'));
    expect(await explorer.page.locator('img, script').count()).toBe(0);
    expect(await explorer.page.title()).toContain(markup);
  });

  test('is no formula in a CSV, and no code in the code', async () => {
    const explorer = await rig.open();
    await explorer.upload('odd.csv', text);
    await explorer.show('Data');
    await explorer.choose('Kind of __proto__', 'Label');
    await explorer.show('Export');
    await explorer.choose('Method', 'ReliefF');
    const table = csvParseRows(await explorer.save('Whole table as CSV'));
    expect(table.slice(0, 3)).toEqual([
      [markup, "'=1+1", '__proto__', names[3], "'@SUM(A1)"],
      ['0', "b;'=2", '0', '0', `'${classes[0]}`],
      ['-1.01', "'+a", '1', '0', classes[1]],
    ]);
    for (const file of ['Ranking', 'Reduced table', 'Discretized table']) {
      const cells = csvParseRows(await explorer.save(`${file} as CSV`)).flat();
      expect(cells).toContain("'=1+1");
      expect(cells.filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
    }

    const formula = await explorer.text('[aria-label="The formula"]');
    await explorer.show('Ranking');
    await explorer.press('Code');
    expect(await explorer.text('dialog pre')).not.toContain('</script>');
    await explorer.press('Close');
    await explorer.show('Export');
    const code = await explorer.text('[aria-label="The code"]');
    expect(code).toContain('types: { ["__proto__"]: "categorical" }');
    expect(await outputOf(code, { name: 'odd.csv', text })).toContain(`${formula}\nSELECT`);
  });
});
