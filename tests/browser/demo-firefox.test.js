import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { findBrowser } from '../support/browser.js';
import { startSite } from '../support/explorer.js';
import { serve } from '../support/server.js';
import { fixtureText } from '../support/tables.js';

const markup = '<img src=x onerror=alert(1)>';
let site, browser;

beforeAll(async () => {
  site = await startSite();
  await writeFile(join(site.folder, 'odd.csv'), fixtureText('iris').replace('Petal.Width', markup));
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('INFOGAIN_FIREFOX', 'firefox', 'firefox-esr'),
    defaultViewport: { width: 1280, height: 800 },
  });
});

afterAll(() => Promise.all([browser?.close(), site?.close()]));

const started = (page) =>
  page.waitForFunction(() => /thread/.test(document.querySelector('.threads')?.textContent));

/** Uploads a file, and resolves to what the page then shows. */
async function rankIn(page) {
  await started(page);
  await (await page.$('input[type=file]')).uploadFile(join(site.folder, 'odd.csv'));
  await page.waitForSelector('.canvas svg');
  return page.evaluate(() => ({
    names: [...document.querySelectorAll('[role=gridcell] .name')].map((name) => name.textContent),
    images: document.querySelectorAll('main img').length,
    threads: parseInt(document.querySelector('.threads').textContent),
  }));
}

const ranked = { names: [markup, 'Petal.Length', 'Sepal.Length', 'Sepal.Width'], images: 0 };

test('Firefox ranks a file with threads, once the host that sent no headers is gone', async () => {
  const host = await serve(site.folder);
  const page = await browser.newPage();
  try {
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await started(page);
  } finally {
    await host.close();
  }
  await page.goto(`${host.url}/index.html`);
  const threads = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(await rankIn(page)).toEqual({ ...ranked, threads });
});

test('Firefox ranks a file in infogain.html, from the disk', async () => {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(site.folder, 'infogain.html')).href);
  expect(await rankIn(page)).toEqual({ ...ranked, threads: 1 });
});
