import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/lib/shell.mjs';

const read = (...path) => readFileSync(join(root, ...path), 'utf8').trim();
const rule = '='.repeat(80);
const notice = (name, text) => `${rule}\n${name}\n${rule}\n\n${text}`;

function noticeOf(folder) {
  const { name, version } = JSON.parse(read(folder, 'package.json'));
  const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled in the explorer, but has no licence file.`);
  return notice(`${name} ${version}`, read(folder, file));
}

/** The notices of the library, of what it holds, and of each package that went into the bundle. */
export function licencesOf({ inputs }) {
  const folders = Object.entries(inputs)
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(
      ([path]) => /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
    );
  return [
    notice('infogain', read('LICENSE')),
    ...[...new Set(folders)].sort().map(noticeOf),
    `${read('THIRD-PARTY-LICENSES.txt')}\n`,
  ].join('\n\n');
}
