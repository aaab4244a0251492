import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/shell.mjs';
import { irisRows } from './tables.js';

/** An empty project outside the checkout, as a user would have. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), 'infogain-user-'));

  constructor() {
    this.write({ 'package.json': '{ "name": "user", "private": true }' });
  }

  write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
  }

  /** Resolves to what a program prints, and rejects with that if it fails. */
  async run(program, ...args) {
    const env = Object.fromEntries(
      Object.entries(process.env).filter(
        ([name]) => !/^(JEST_|NODE_ENV|npm_(lifecycle|package|config_local))/.test(name),
      ),
    );
    try {
      return await promisify(execFile)(program, args, { cwd: this.folder, env, maxBuffer: 1e8 });
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  }

  install(source) {
    return this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  }

  /** Packs the package as it is built, and installs the tarball. Resolves to its path. */
  async installTarball() {
    const { stdout } = await this.run('npm', 'pack', root, '--ignore-scripts', '--json');
    const tarball = join(this.folder, JSON.parse(stdout)[0].filename);
    await this.install(tarball);
    return tarball;
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** An expression for a promise of iris's best column, given `rankFeatures`. */
export const rankIris = `rankFeatures(${JSON.stringify(irisRows())}, { target: 'Species' }).then((ranking) => ranking.features[0].attribute)`;
