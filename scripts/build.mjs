// Builds the package into dist/, with all its set-up. It does nothing if that is up to date.
import { join } from 'node:path';
import { installDependencies } from './lib/dependencies.mjs';
import { root } from './lib/shell.mjs';
import { filesIn } from './lib/sources.mjs';
import { hashOf, unlessStamped } from './lib/stamps.mjs';

installDependencies();

const settings = [
  'CMakeLists.txt',
  'demo/build.mjs',
  'demo/index.html',
  'environment.yml',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
];
const inputs = [
  ...filesIn('cpp', 'cmake', 'web', 'demo/src', 'scripts/lib'),
  ...settings.map((file) => join(root, file)),
];

await unlessStamped(
  join(root, 'dist/.stamp'),
  hashOf(inputs, process.env.INFOGAIN_QUICK),
  async () => {
    // Imported only now, for it needs the dependencies.
    const { buildPackage } = await import('./lib/package.mjs');
    await buildPackage();
  },
);
