// npm run bench:matrix [node|chromium]...: every function on every form of data, on both builds.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { shutdown } from 'infogain';
import { launchChromium } from '../tests/support/browser.js';
import { isolationHeaders, serve } from '../tests/support/server.js';
import { timeMatrix } from './lib/matrix.js';

const sizes = [
  [200, 8],
  [50_000, 20],
];

async function report(place, threaded, time) {
  console.log(`\n## ${place}, ${threaded ? 'threaded' : 'serial'} build: milliseconds a call`);
  for (const size of sizes) console.log(`\n${await time(size)}`);
}

const places = {
  async node() {
    await report('Node', true, (size) => timeMatrix(...size));
    await shutdown();
    globalThis.SharedArrayBuffer = undefined;
    await report('Node', false, (size) => timeMatrix(...size));
  },

  async chromium() {
    const folder = fileURLToPath(new URL('lib', import.meta.url));
    const bundle = await build({
      entryPoints: [`${folder}/matrix.js`],
      bundle: true,
      format: 'esm',
      write: false,
    });
    const pages = { '/index.html': '<!doctype html>', '/bundle.js': bundle.outputFiles[0].text };
    const browser = await launchChromium();
    for (const threaded of [true, false]) {
      const server = await serve(folder, { pages, headers: threaded ? isolationHeaders : {} });
      const page = await browser.newPage();
      await page.goto(server.url);
      await report('Chromium', threaded, (size) =>
        page.evaluate(`import('/bundle.js').then((bench) => bench.timeMatrix(${size}))`),
      );
      await page.close();
      await server.close();
    }
    await browser.close();
  },
};

for (const place of process.argv.length > 2 ? process.argv.slice(2) : ['chromium', 'node'])
  await places[place]();
