import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export function fail(message) {
  console.error(`infogain: ${message}`);
  process.exit(1);
}

/** Runs a command in the project's root, and ends this process if it fails. */
export function run(command, args, options = {}) {
  // Standard output stays clean for `npm pack --json`, which runs the build.
  const result = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (result.error) fail(`could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) fail(`\`${[command, ...args].join(' ').slice(0, 200)}\` failed.`);
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The path of a program that an npm dependency provides. */
export const npmProgram = (name) => join(root, 'node_modules', '.bin', name);
