import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';
import { Project, rankIris } from '../support/project.js';

const project = new Project();

afterAll(() => project.remove());

test('an install from a git URL builds itself and ranks iris', async () => {
  await project.install(`git+${pathToFileURL(root).href.replace(/\/$/, '')}`);
  project.write({
    'main.mjs': `import { rankFeatures } from 'infogain'; console.log(await ${rankIris});`,
  });
  expect((await project.run(process.execPath, 'main.mjs')).stdout).toBe('Petal.Width\n');
}, 1_800_000);
