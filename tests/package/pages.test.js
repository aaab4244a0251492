import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { gzipSync } from 'node:zlib';
import { npmProgram, root } from '../../scripts/lib/shell.mjs';
import { launchChromium } from '../support/browser.js';
import {
  Project,
  rankEverything as program,
  rankedEverything as ranked,
} from '../support/project.js';
import { isolationHeaders, serve } from '../support/server.js';

const project = new Project();
const inProject = (path) => join(project.folder, path);
let browser;

const pageWith = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

/** Resolves to the page's outcome, what it printed and the scripts that it loaded. */
async function visit(url) {
  const page = await browser.newPage();
  const [printed, scripts] = [[], []];
  page.on('console', (message) => message.type() !== 'debug' && printed.push(message.text()));
  page.on('pageerror', (error) => printed.push(error.message));
  page.on(
    'request',
    (request) =>
      /^http.*\.js$/.test(request.url()) && scripts.push(new URL(request.url()).pathname),
  );
  await page.goto(url);
  // Polled from here, for a strict policy forbids Playwright's own waiting.
  let outcome;
  for (let tries = 0; !outcome && tries < 600; tries++) {
    await page.waitForTimeout(100);
    outcome = await page.evaluate('globalThis.outcome');
  }
  await page.close();
  return { outcome, printed, scripts };
}

async function visitFolder(folder, settings) {
  const server = await serve(inProject(folder), settings);
  return visit(server.url).finally(server.close);
}

beforeAll(async () => {
  await project.installTarball();
  project.write({ 'index.html': pageWith('/src/index.js'), 'src/index.js': program('infogain') });
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  project.remove();
});

describe.each([
  ['Vite', 'vite-out', () => project.run(npmProgram('vite'), 'build', '--outDir', 'vite-out'), {}],
  [
    'esbuild',
    'esbuild-out',
    () =>
      project.run(
        npmProgram('esbuild'),
        'src/index.js',
        '--bundle',
        '--outfile=esbuild-out/main.js',
      ),
    { '/index.html': pageWith('/main.js') },
  ],
  [
    'webpack',
    'dist',
    () =>
      project.run(
        process.execPath,
        '--eval',
        `require(${JSON.stringify(join(root, 'node_modules/webpack'))})({ mode: 'production', performance: false }, (error, stats) => console.error(error ?? stats.toString('errors-warnings')))`,
      ),
    { '/index.html': pageWith('/main.js').replace(' type="module"', '') },
  ],
])('a %s build', (_, folder, build, pages) => {
  test('needs no configuration, and ranks iris with and without isolation', async () => {
    expect((await build()).stderr).not.toMatch(/warn|error/i);
    expect(await visitFolder(folder, { pages })).toMatchObject({
      outcome: ranked(false),
      printed: [],
    });
    expect(await visitFolder(folder, { pages, headers: isolationHeaders })).toMatchObject({
      outcome: ranked(true),
      printed: [],
    });
  });
});

test("Vite's dev server ranks iris", async () => {
  const vite = spawn(npmProgram('vite'), ['--host', '127.0.0.1'], { cwd: project.folder });
  try {
    let printed = '';
    const url = await new Promise((resolve, reject) => {
      vite.on('exit', () => reject(new Error(printed)));
      vite.stdout.on('data', (text) => {
        const found = stripVTControlCharacters((printed += text)).match(/http:\S+\//);
        if (found) resolve(found[0]);
      });
    });
    expect((await visit(url)).outcome).toEqual(ranked(false));
  } finally {
    vite.kill();
  }
});

describe('without a bundler', () => {
  const entry = '/node_modules/infogain/dist/esm/index.js';
  const isEngine = (path) => /\/(serial|threaded)-/.test(path);
  // From the messages of hyparquet, flechette, saxen and fzstd.
  const wordsOfReaders = [
    'parquet file invalid',
    'Unsupported data type',
    'unclosed cdata',
    'invalid zstd data',
  ];
  const visitScript = (script, headers, more) =>
    visitFolder('.', {
      headers,
      pages: { '/index.html': pageWith('/page.js'), '/page.js': script, ...more },
    });

  test('a module script takes it from another origin', async () => {
    const cdn = await serve(project.folder, { headers: { 'Access-Control-Allow-Origin': '*' } });
    expect((await visitScript(program(cdn.url + entry))).outcome).toEqual(ranked(false));
    expect((await visitScript(program(cdn.url + entry), isolationHeaders)).outcome).toEqual(
      ranked(true),
    );
    await cdn.close();
  });

  test.each([false, true])(
    "it runs inside the user's own Web Worker, isolated: %s",
    async (isolated) => {
      const page =
        "new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => (globalThis.outcome = data);";
      const { outcome } = await visitScript(page, isolated ? isolationHeaders : {}, {
        '/worker.js': program(entry, 'postMessage'),
      });
      expect(outcome).toEqual(ranked(isolated));
    },
  );

  test.each([false, true])(
    'a page that ranks a CSV loads at most 500 kB gzipped, and no other reader, isolated: %s',
    async (isolated) => {
      const { outcome, scripts } = await visitScript(
        `import { rankFeatures } from '${entry}';
        globalThis.outcome = (await rankFeatures(new Blob(['x,y\\n1,a\\n2,b']), { target: 'y' })).rows;`,
        isolated ? isolationHeaders : {},
      );
      const loaded = scripts.slice(1).map((path) => readFileSync(inProject(path)));
      expect(outcome).toBe(2);
      expect(scripts.filter(isEngine).map((path) => path.match(/serial|threaded/)[0])).toEqual(
        Array(2).fill(isolated ? 'threaded' : 'serial'),
      );
      const whole = readFileSync(inProject('node_modules/infogain/dist/cjs/index.js'), 'utf8');
      for (const words of wordsOfReaders)
        expect([whole.includes(words), loaded.join().includes(words)]).toEqual([true, false]);
      expect(loaded.reduce((sum, code) => sum + gzipSync(code).length, 0)).toBeLessThanOrEqual(
        500_000,
      );
    },
  );

  test('a page that uses only cutAttrs loads no engine', async () => {
    const use = (from) =>
      `import { cutAttrs } from '${from}'; globalThis.outcome = cutAttrs([{ attribute: 'a', importance: 1, rank: 1 }], { k: 1 });`;
    const { outcome, scripts } = await visitScript(use(entry));
    expect([outcome, scripts.filter(isEngine)]).toEqual([['a'], []]);

    project.write({ 'cut.js': use('infogain') });
    await project.run(npmProgram('esbuild'), 'cut.js', '--bundle', '--minify', '--outdir=cut-out');
    expect(readdirSync(inProject('cut-out'))).toEqual(['cut.js']);
    expect(readFileSync(inProject('cut-out/cut.js')).length).toBeLessThan(20_000);
  });

  describe.each([false, true])('under a content security policy, isolated: %s', (isolated) => {
    const under = (policy) =>
      visitScript(program(entry), {
        ...(isolated && isolationHeaders),
        'Content-Security-Policy': `default-src 'none'; img-src data:; ${policy}`,
      });

    test('the documented one is enough, as it is written', async () => {
      const [, policy] = /^ {4}Content-Security-Policy: (.*)$/m.exec(
        readFileSync(join(root, 'docs/install.md'), 'utf8'),
      );
      expect(policy).toMatch(/^default-src 'self';.*require-trusted-types-for/);
      const headers = { ...(isolated && isolationHeaders), 'Content-Security-Policy': policy };
      const pages = {
        '/index.html':
          '<!doctype html><link rel="icon" href="/page.js"><script type="module" src="/page.js"></script>',
      };
      expect(await visitScript(program(entry), headers, pages)).toMatchObject({
        outcome: ranked(isolated),
        printed: [],
      });
    });

    test('so is the least one', async () => {
      expect(await under("script-src 'self' 'wasm-unsafe-eval'; worker-src blob:")).toMatchObject({
        outcome: ranked(isolated),
        printed: [],
      });
    });

    test('Trusted Types without its policy give an error that names it', async () => {
      const policy =
        "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; require-trusted-types-for 'script'; trusted-types other";
      expect((await under(policy)).outcome.error).toMatch(/`trusted-types infogain`/);
    });

    test.each(["script-src 'self'; worker-src blob:", "script-src 'self' 'wasm-unsafe-eval'"])(
      '%s gives an error that says what to allow',
      async (policy) => {
        expect((await under(policy)).outcome.error).toMatch(
          /`script-src 'wasm-unsafe-eval'` and `worker-src blob:`/,
        );
      },
    );
  });
});
