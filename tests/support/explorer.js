import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildExplorer } from '../../demo/build.mjs';
import { launchChromium } from './browser.js';
import { times } from './random.js';
import { isolationHeaders, serve } from './server.js';

/** Builds the explorer into a folder of its own, and serves it with the headers for threads. */
export async function startSite() {
  const folder = await mkdtemp(join(tmpdir(), 'infogain-explorer-'));
  await buildExplorer(folder);
  const server = await serve(folder, { headers: isolationHeaders });
  return {
    folder,
    url: server.url,
    close: () => Promise.all([server.close(), rm(folder, { recursive: true })]),
  };
}

/** The explorer in a Chromium page, as a user works it. */
export class Explorer {
  /** Script errors, dialogs, breaches of the page's policy and requests to other origins. */
  faults = [];

  static async open(browser, url, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const explorer = new Explorer(await context.newPage(), url);
    await explorer.page.goto(url);
    await explorer.page.locator('.threads', { hasText: 'thread' }).waitFor();
    return explorer;
  }

  constructor(page, url) {
    this.page = page;
    const note = (fault) => this.faults.push(fault);
    page.on('pageerror', (error) => note(error.stack));
    page.on('dialog', (dialog) => (note(`dialog: ${dialog.message()}`), dialog.dismiss()));
    page.on('console', (message) => message.type() === 'error' && note(message.text()));
    page.context().on('request', (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol.startsWith('http') && origin !== new URL(url).origin) note(request.url());
    });
  }

  /** Waits until nothing is being read, worked out or drawn. */
  async settled() {
    await this.page.evaluate(async () => {
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
      while (document.querySelector('.progress, .canvas:empty, .canvas[aria-busy=true]'));
    });
  }

  async upload(name, content) {
    const file = { name, mimeType: 'text/csv', buffer: Buffer.from(content) };
    await this.page.setInputFiles('input[type=file]', file);
    await this.settled();
  }

  async press(name, role = 'button') {
    await this.page
      .getByRole(role, { name, exact: typeof name === 'string' })
      .first()
      .click();
    await this.settled();
  }

  show(view) {
    return this.press(new RegExp(`^${view}`), 'tab');
  }

  async choose(label, choice) {
    await this.page.getByLabel(label, { exact: true }).first().selectOption({ label: choice });
    await this.settled();
  }

  async fill(label, text, key = 'Enter') {
    const field = this.page.getByLabel(label, { exact: true }).first();
    await field.fill(text);
    await field.press(key);
    await this.settled();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  async text(selector) {
    return (await this.texts(selector)).join(' ');
  }

  /** The names in the ranking's rows that are drawn. */
  names() {
    return this.texts('[role=gridcell] .name');
  }

  scores() {
    return this.texts('[role=gridcell].score');
  }

  target() {
    return this.page.getByLabel('Target', { exact: true }).inputValue();
  }

  /** Does something, and resolves to the name, path and text of the file that it saves. */
  async saving(act) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, text: await readFile(path, 'utf8') };
  }

  /** Presses a button, and resolves to the text of the file, less a byte order mark. */
  async save(button) {
    return (await this.saving(() => this.press(button))).text.replace(/^\ufeff/, '');
  }

  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
    await this.settled();
  }

  /** Holds back what the page asks of the engine, until the returned function is called. */
  async holdEngine() {
    await this.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const held = [];
      Worker.prototype.postMessage = function (...message) {
        held.push([this, message]);
      };
      window.releaseEngine = () => {
        Worker.prototype.postMessage = postMessage;
        for (const [worker, message] of held) worker.postMessage(...message);
      };
    });
    return async () => {
      await this.page.evaluate(() => window.releaseEngine());
      await this.settled();
    };
  }
}

export const csvOf = (header, rows, make) => [header, ...times(rows, make)].join('\n');

/** Gives a test file a site and a browser, and fails any test whose pages had a fault. */
export function useExplorer() {
  const opened = [];
  let browser;
  const rig = {
    async open(url = rig.site.url, options) {
      opened.push(await Explorer.open(browser, url, options));
      return opened.at(-1);
    },
  };
  beforeAll(async () => {
    [rig.site, browser] = await Promise.all([startSite(), launchChromium()]);
  });
  afterEach(async () => {
    const explorers = opened.splice(0);
    await Promise.all(explorers.map(({ page }) => page.context().close()));
    expect(explorers.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), rig.site?.close()]));
  return rig;
}
