// node bench/explorer.js [shape...]: the longest task on the explorer's main thread, in Chromium,
// from picking a 100 MB file until its ranking is drawn, and in each step of a visit after that.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../tests/support/browser.js';
import { Explorer, startSite } from '../tests/support/explorer.js';
import { seeded, times } from '../tests/support/random.js';

const bytes = 100e6;
const random = seeded(1);
/** Every fifth column follows the class, and the two after it do so as a pair. */
function numbers(count, y) {
  const values = times(count, (i) => random.normal() + (i % 5 === 0 ? y : 0));
  for (let i = 2; i < Math.min(count, 50); i += 5)
    values[i] = Math.abs(values[i]) * Math.sign(values[i - 1]) * (y ? 1 : -1);
  return values.map((value) => value.toFixed(4));
}

/** A row's cells, given its class. */
const shapes = {
  tall: (y) => numbers(20, y),
  mixed: (y) => [
    ...numbers(6, y),
    `"Town ${random.below(500)}, ${random.pick(['north', 'south'])}"`,
    new Date(random.below(20_000) * 864e5).toISOString().slice(0, 10),
    `ref-${random.below(1e9)}`,
  ],
  wide: (y) => numbers(20_000, y),
};

function fileOf(cells) {
  const lines = [`${cells(0).map((_, i) => `c${i}`)},outcome\n`];
  for (let size = 0; size < bytes; size += lines.at(-1).length) {
    const y = random.below(2);
    lines.push(`${cells(y)},${y ? 'yes' : 'no'}\n`);
  }
  return lines.join('');
}

/** The milliseconds of each task of the page's main thread: by the clock, and on the processor. */
function tasksIn(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid } = traceEvents.find(({ name }) => name === 'step');
  return traceEvents
    .filter((event) => event.pid === pid && event.tid === tid && event.name === 'RunTask')
    .map(({ dur = 0, tdur = 0 }) => ({ clock: dur / 1000, processor: tdur / 1000 }));
}

/** Finding an element by its role is long work for the page, and would count as the page's own. */
const click = (selector) => (page) =>
  page.evaluate((at) => document.querySelector(at).click(), selector);
const type = (selector, text) => (page) =>
  page.evaluate(
    ([at, value]) => {
      const field = Object.assign(document.querySelector(at), { value });
      for (const name of ['input', 'change']) field.dispatchEvent(new Event(name));
    },
    [selector, text],
  );
const save = (label) => (page) =>
  Promise.all([
    page.waitForEvent('download', { timeout: 0 }),
    click(`[aria-label="${label}"]`)(page),
  ]);

const steps = {
  'sort by name': click('.head .attribute button'),
  'exclude a column': click('.column-panel > .heading .button'),
  'find a target': type('.picker input', 'c1'),
  Associations: click('#tab-associations'),
  'a map of 40': type('input[type=number]', '40'),
  Data: click('#tab-data'),
  Select: click('#tab-select'),
  Export: click('#tab-export'),
  report: save('Report as HTML'),
  'ranking CSV': save('Ranking as CSV'),
  JSON: save('Full result as JSON'),
  'discretized CSV': save('Discretized table as CSV'),
  SQL: save('Bins as SQL'),
  'whole table': save('Whole table as CSV'),
  Interactions: click('#tab-interactions'),
  Ranking: click('#tab-ranking'),
  search: type('.search input', 'c'),
  'exclude the matches': click('.list-tools > .button'),
};

const [site, browser] = await Promise.all([startSite(), launchChromium()]);

async function measure(explorer, step) {
  const { page } = explorer;
  const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  await browser.startTracing(page, { categories });
  await page.evaluate(() => void performance.mark('step'));
  const start = performance.now();
  await step(page);
  await explorer.settled();
  const seconds = (performance.now() - start) / 1000;
  // A chart is drawn again a little after its result has come.
  await page.waitForTimeout(200);
  const tasks = tasksIn(await browser.stopTracing());
  const longest = (by) => `${Math.max(...tasks.map((task) => task[by])).toFixed(0)} ms`;
  const long = tasks.filter(({ clock }) => clock > 50).length;
  return [`${seconds.toFixed(1)} s`, longest('clock'), longest('processor'), long];
}

console.log('| file | step | done in | longest task | on the processor | over 50 ms |');
console.log('|---|---|---|---|---|---|');
for (const shape of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(shapes)) {
  const path = join(site.folder, `${shape}.csv`);
  writeFileSync(path, fileOf(shapes[shape]));
  const explorer = await Explorer.open(browser, site.url);
  // The driver's own script is put into the page on first use, which is no task of the page's.
  const input = await explorer.page.$('input[type=file]');
  await input.setInputFiles([]);
  for (const [name, step] of Object.entries({ open: () => input.setInputFiles(path), ...steps }))
    console.log(`| ${[shape, name, ...(await measure(explorer, step))].join(' | ')} |`);
  await explorer.page.context().close();
}
await Promise.all([browser.close(), site.close()]);
