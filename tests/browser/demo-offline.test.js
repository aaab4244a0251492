import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdir, readFile } from 'node:fs/promises';
import { dirname, basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';
import { useExplorer } from '../support/explorer.js';
import { serve } from '../support/server.js';
import { fixtureText } from '../support/tables.js';

const rig = useExplorer();

async function expectThreadsAndRanking(explorer) {
  const cores = await explorer.page.evaluate(
    () => crossOriginIsolated && navigator.hardwareConcurrency,
  );
  await explorer.page.getByText(new RegExp(`^${cores} threads?$`)).waitFor();
  await explorer.press(/^Iris/);
  expect((await explorer.names())[0]).toBe('Petal.Width');
}

test('in a folder of a host without headers it has threads, and then needs no host', async () => {
  const host = await serve(dirname(rig.site.folder));
  const explorer = await rig.open(`${host.url}/${basename(rig.site.folder)}/`).finally(host.close);
  await expectThreadsAndRanking(explorer);

  await explorer.page.reload();
  await expectThreadsAndRanking(explorer);
  const devtools = await explorer.page.context().newCDPSession(explorer.page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});

test('at the root of a host it outlasts failures, and leaves other pages alone', async () => {
  const other = '<title>Other</title><link rel="icon" href="data:,">';
  const pages = { '/other.html': other };
  const host = await serve(rig.site.folder, { pages });
  try {
    const explorer = await rig.open(host.url);
    const { page } = explorer;
    const visit = async (path) => {
      await page.goto(host.url + path);
      return page.evaluate(() => [document.title, crossOriginIsolated]);
    };
    expect(await visit('/other.html')).toEqual(['Other', false]);
    for (const failing of [(response) => response.writeHead(503).end(), () => {}]) {
      pages['/index.html'] = failing;
      expect(await visit('/')).toEqual(['infogain explorer', true]);
    }
    pages['/index.html'] = other;
    expect(await visit('/')).toEqual(['Other', false]);
    expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  } finally {
    await host.close();
  }
});

test('the site and the single file carry the notices of what is bundled', async () => {
  const notices = await readFile(join(rig.site.folder, 'LICENSES.txt'), 'utf8');
  for (const name of ['preact', '@observablehq/plot', 'd3-scale', 'fast_float', 'hyparquet'])
    expect(notices).toMatch(new RegExp(`^${name}\\b.*\\n=+\\n\\n[^=]*Copyright`, 'm'));
  const explorer = await rig.open(`${rig.site.url}/infogain.html`);
  await explorer.press('Licences');
  expect(await explorer.text('dialog pre')).toBe(notices.replaceAll('\r\n', '\n'));
});

test('without a service worker or headers it runs on one thread, and says why', async () => {
  const host = await serve(rig.site.folder);
  try {
    const explorer = await rig.open(host.url, { serviceWorkers: 'block' });
    const threads = explorer.page.getByText('1 thread', { exact: true });
    expect(await threads.getAttribute('title')).toContain('Cross-Origin-Opener-Policy');
    await explorer.upload('iris.csv', fixtureText('iris'));
    expect((await explorer.names())[0]).toBe('Petal.Width');
  } finally {
    await host.close();
  }
});

test('infogain.html works alone, from the disk, with the network off', async () => {
  const alone = join(rig.site.folder, 'elsewhere/infogain.html');
  await mkdir(dirname(alone));
  await copyFile(join(rig.site.folder, 'infogain.html'), alone);
  const explorer = await rig.open(pathToFileURL(alone).href, { offline: true });
  await explorer.upload('iris.csv', fixtureText('iris'));
  expect((await explorer.names())[0]).toBe('Petal.Width');
  expect(await explorer.save(/as SVG: Petal.Width by Species/)).toContain('>1.75</text>');
});

test('`npm start` prints its address, and serves the page there with the headers', async () => {
  const server = spawn(process.execPath, [join(root, 'scripts/start.mjs')], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const [url] = String(output).match(/http:\/\/localhost:\d+\//);
    await expectThreadsAndRanking(await rig.open(url, { serviceWorkers: 'block' }));
  } finally {
    server.kill();
  }
});
