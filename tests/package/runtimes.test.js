// Deno, Bun and WebKit. Each is skipped where it is not installed; .ci/run installs them all.
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from '../../scripts/lib/shell.mjs';
import { Project, rankEverything, rankedEverything } from '../support/project.js';
import { isolationHeaders, serve } from '../support/server.js';

const project = new Project();
const testWith = (program) => (findProgram(program) ? test : test.skip);

beforeAll(() => project.installTarball());
afterAll(() => project.remove());

for (const [runtime, ...flags] of [['deno', 'run'], ['bun']]) {
  testWith(runtime)(`${runtime} ranks on threads, reads every format, and exits`, async () => {
    project.write({
      'main.mjs': rankEverything('infogain', '((found) => console.log(JSON.stringify(found)))'),
    });
    const { stdout, stderr } = await project.run(runtime, ...flags, 'main.mjs');
    expect([JSON.parse(stdout), stderr]).toEqual([rankedEverything(true), '']);
  });
}

/** Starts WebKit under its WebDriver, and resolves to the `outcome` of the page. */
async function visitInWebKit(url) {
  const unused = await serve('.');
  await unused.close();
  const driver = spawn(
    'xvfb-run',
    ['-a', 'WebKitWebDriver', `--port=${new URL(unused.url).port}`],
    {
      env: { ...process.env, JSC_useSharedArrayBuffer: '1' },
      detached: true,
      stdio: 'ignore',
    },
  );
  const post = async (path, body) =>
    (await (await fetch(unused.url + path, { method: 'POST', body: JSON.stringify(body) })).json())
      .value;
  const until = async (ask) => {
    for (let tries = 0; tries < 600; tries++, await setTimeout(100)) {
      const answer = await ask().catch(() => undefined);
      if (answer) return answer;
    }
    throw new Error('WebKit did not answer.');
  };
  try {
    const { sessionId } = await until(() => post('/session', { capabilities: {} }));
    await post(`/session/${sessionId}/url`, { url });
    const script = 'return globalThis.outcome';
    return await until(() => post(`/session/${sessionId}/execute/sync`, { script, args: [] }));
  } finally {
    process.kill(-driver.pid);
  }
}

testWith('WebKitWebDriver').each([false, true])(
  'WebKit does too, isolated: %s',
  async (isolated) => {
    const server = await serve(project.folder, {
      headers: isolated ? isolationHeaders : {},
      pages: {
        '/index.html': '<!doctype html><script type="module" src="/page.js"></script>',
        '/page.js': rankEverything('/node_modules/infogain/dist/esm/index.js'),
      },
    });
    expect(await visitInWebKit(server.url).finally(server.close)).toEqual(
      rankedEverything(isolated),
    );
  },
);
