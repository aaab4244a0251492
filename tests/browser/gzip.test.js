import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import puppeteer from 'puppeteer-core';
import { root } from '../../scripts/lib/shell.mjs';
import { findBrowser, launchChromium } from '../support/browser.js';
import { seeded, times } from '../support/random.js';
import { isolationHeaders, serve } from '../support/server.js';

const random = seeded(1);
const lines = times(60_000, (i) => `${i},${random.normal()}\n`);
const text = Buffer.from(`n,x\n${lines.join('')}`);

/** Members of this many bytes of text, cut anywhere, and then an empty one, as bgzip writes. */
const membersOf = (size, level) =>
  Buffer.concat(
    times(Math.ceil(text.length / size) + 1, (i) =>
      gzipSync(text.subarray(i * size, (i + 1) * size), { level }),
    ),
  );

const damaged = membersOf(65_280, 6);
damaged[damaged.length - 28] ^= 1;
const files = {
  '/bgzip': membersOf(65_280, 6),
  '/large': membersOf(1e6, 1),
  // Stored members of 65,535 bytes, so that their ends fall at each place around a piece's border.
  '/borders': membersOf(65_512, 0),
  '/likeness': gzipSync(
    Buffer.concat([Buffer.from(`${'title '.repeat(200)}\x1f\x8b\x08\n`, 'latin1'), text]),
    { level: 0 },
  ),
  '/damaged': damaged,
};

const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('INFOGAIN_FIREFOX', 'firefox', 'firefox-esr'),
  });

test.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('%s reads gzip of several members, and still checks each', async (_, launch) => {
  const pages = { '/index.html': '<!doctype html>', ...files };
  const server = await serve(join(root, 'dist/esm'), { headers: isolationHeaders, pages });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const outcomeOf = (path, options = {}) =>
      page.evaluate(`(async () => {
        const { readCsv } = await import('/index.js');
        const blob = await (await fetch('${path}')).blob();
        const described = ({ rows, columns }) => [rows, ...columns.map(({ kind, missing }) => kind + missing)];
        return readCsv(blob, ${JSON.stringify(options)}).then(described, ({ message }) => message);
      })()`);
    const whole = [lines.length, 'numeric0', 'numeric0'];
    for (const path of ['/bgzip', '/large', '/borders'])
      expect(await outcomeOf(path)).toEqual(whole);
    expect(await outcomeOf('/likeness', { skipRows: 1, encoding: 'latin1' })).toEqual(whole);
    expect(await outcomeOf('/damaged')).toMatch(/gzip file is damaged/);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});
