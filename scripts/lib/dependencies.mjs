import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root, run } from './shell.mjs';

/** Installs the npm dependencies if they are absent or older than the lock file. */
export function installDependencies() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(
      `building needs Node 20.19 or later, and this is ${process.version}. See https://nodejs.org.`,
    );
  }
  // npm has just installed them, or is in the middle of it.
  if (
    process.env.npm_lifecycle_event === 'prepare' &&
    existsSync(join(root, 'node_modules/esbuild'))
  )
    return;
  const installed = statSync(join(root, 'node_modules/.package-lock.json'), {
    throwIfNoEntry: false,
  });
  if (installed && installed.mtimeMs >= statSync(join(root, 'package-lock.json')).mtimeMs - 5000)
    return;
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
