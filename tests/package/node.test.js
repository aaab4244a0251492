import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmProgram } from '../../scripts/lib/shell.mjs';
import { Project, rankFormats, rankIris } from '../support/project.js';

const project = new Project();
let tarball;

beforeAll(async () => (tarball = await project.installTarball()));
afterAll(() => project.remove());

const node = (...args) => project.run(process.execPath, ...args);
const printsOnly = { stdout: 'Petal.Width\n', stderr: '' };

test('an ES module ranks iris, prints nothing else, and exits by itself', async () => {
  const source = `import { rankFeatures } from 'infogain'; console.log(await ${rankIris});`;
  project.write({ 'main.mjs': source });
  expect(await node('main.mjs')).toEqual(printsOnly);
  expect(await node('--input-type=module', '--eval', source)).toEqual(printsOnly);
});

test('CommonJS does too', async () => {
  project.write({
    'main.cjs': `const { rankFeatures } = require('infogain'); ${rankIris}.then(console.log);`,
  });
  expect(await node('main.cjs')).toEqual(printsOnly);
});

test.each([
  ['mjs', "import { rankFeatures } from 'infogain';"],
  ['cjs', "const { rankFeatures } = require('infogain');"],
])('a .%s file reads every format', async (extension, start) => {
  project.write({ [`formats.${extension}`]: `${start} ${rankFormats}.then(console.log);` });
  expect(await node(`formats.${extension}`)).toEqual({ stdout: 'price\n', stderr: '' });
});

test('Node exits by itself with threads started and a Table alive', async () => {
  project.write({
    'threads.mjs': `import { loadTable, rankFeatures } from 'infogain';
      const x = Float64Array.from({ length: 1e6 }, (_, i) => i % 7);
      globalThis.table = await loadTable({ a: x, b: x, y: x });
      console.log((await rankFeatures(table, { target: 'y', threads: 3 })).rows);`,
  });
  expect(await node('threads.mjs')).toEqual({ stdout: '1000000\n', stderr: '' });
});

test("it works inside the user's own worker thread", async () => {
  project.write({
    'thread.mjs': `import { rankFeatures } from 'infogain'; console.log(await ${rankIris});`,
  });
  expect(
    await node('--eval', "new (require('node:worker_threads').Worker)('./thread.mjs')"),
  ).toEqual(printsOnly);
});

test.each(['node', 'jsdom'])(
  'Jest needs no configuration in its %s environment',
  async (environment) => {
    project.write({
      'iris.test.js': `const { rankFeatures } = require('infogain');
      test('rows', async () => expect(await ${rankIris}).toBe('Petal.Width'));
      test('a File', async () => {
        const { rows } = await rankFeatures(new File(['x,y\\n1,a\\n2,b\\n'], 'table.csv'), { target: 'y' });
        expect(rows).toBe(2);
      });
      test('every format', async () => expect(await ${rankFormats}).toBe('price'));`,
    });
    const { stderr } = await project.run(npmProgram('jest'), `--env=${environment}`);
    expect(stderr).toMatch(/Tests: +3 passed/);
    expect(stderr).not.toMatch(/did not exit/);
  },
);

test('importing it, as a server does to render a page, starts nothing and adds no global', async () => {
  project.write({
    'import.mjs': `const before = Reflect.ownKeys(globalThis).length;
      process.on('worker', () => console.log('a worker started'));
      await import('infogain');
      setTimeout(() => console.log(Reflect.ownKeys(globalThis).length - before), 50);`,
  });
  expect(await node('import.mjs')).toEqual({ stdout: '0\n', stderr: '' });
});

test.each([
  ['bundler', 'esnext', 'ts'],
  ['node16', 'node16', 'mts'],
  ['node16', 'node16', 'cts'],
])(
  'types are exact under %s resolution, with module %s in a .%s file',
  async (resolution, module, extension) => {
    project.write({
      [`usage.${extension}`]: readFileSync(new URL('usage.ts.txt', import.meta.url), 'utf8'),
    });
    const flags = [
      '--noEmit',
      '--strict',
      '--exactOptionalPropertyTypes',
      '--target',
      'es2022',
      '--module',
      module,
      '--moduleResolution',
      resolution,
    ];
    expect((await project.run(npmProgram('tsc'), ...flags, `usage.${extension}`)).stdout).toBe('');
  },
);

test('publint and attw find nothing', async () => {
  expect((await project.run(npmProgram('publint'), 'run', tarball, '--strict')).stdout).toMatch(
    /All good/,
  );
  expect((await project.run(npmProgram('attw'), tarball)).stdout).toMatch(/No problems found/);
});

test('every link in the pages that ship leads to a file that ships', () => {
  const folder = join(project.folder, 'node_modules/infogain');
  const links = readdirSync(folder, { recursive: true })
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(join(folder, page), 'utf8').matchAll(/\]\(([^:#)]+)[#)]/g)].map(([, path]) =>
        join(page, '..', path),
      ),
    );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((path) => !existsSync(join(folder, path)))).toEqual([]);
});

test('the licences of what it contains ship with it', () => {
  const notices = readFileSync(
    join(project.folder, 'node_modules/infogain/THIRD-PARTY-LICENSES.txt'),
    'utf8',
  );
  // esbuild heads each bundled file with its path.
  const code = readFileSync(
    join(project.folder, 'node_modules/infogain/dist/cjs/index.js'),
    'utf8',
  );
  const bundled = Array.from(
    code.matchAll(/^\/\/ node_modules\/((?:@[^/]+\/)?[^/]+)/gm),
    ([, name]) => name,
  );
  expect(bundled).toContain('hyparquet');
  for (const name of ['Emscripten', 'musl', 'libc++', 'fast_float', 'robin-map', ...bundled])
    expect(notices).toContain(`\n${name}`);
});
