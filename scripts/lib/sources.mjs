import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/** The files in these folders of the project, at any depth, as sorted absolute paths. */
export const filesIn = (...folders) =>
  folders
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

/** What clang-format looks after. */
export const clangFiles = () =>
  filesIn('cpp', 'tests', 'bench').filter((file) => /\.([ch]pp|java)$/.test(file));
