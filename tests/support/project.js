import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/shell.mjs';
import { savedBytes } from './files.js';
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

const formats = [
  'shops-pandas.csv.gz',
  'shops-duckdb.parquet',
  'shops-polars-zstd.parquet',
  'shops-pandas-lz4.feather',
  'shops-libreoffice.xlsx',
  'shops-duckdb.jsonl.gz',
].map((name) => Buffer.from(savedBytes(name)).toString('base64'));

/** The same, for the best columns of one table in each format: a single name if they agree. */
export const rankFormats = `Promise.all(${JSON.stringify(formats)}.map((file) =>
    rankFeatures(new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))]), { target: 'churn', features: ['amount', 'price'] })))
  .then((rankings) => [...new Set(rankings.map(({ features }) => features[0].attribute))].join())`;

/** A module that ranks iris, a table large enough for threads, and a file of each format. */
export const rankEverything = (
  from,
  report = 'globalThis.outcome = ',
) => `import { engineInfo, rankFeatures } from '${from}';
  const x = Float64Array.from({ length: 300000 }, (_, i) => i % 7);
  ${rankIris}
    .then(async (best) => ({ best, inFiles: await ${rankFormats}, rows: (await rankFeatures({ a: x, b: x, y: x }, { target: 'y', threads: 2 })).rows, threaded: !/Cross-Origin/.test((await engineInfo()).reason) }))
    .catch((error) => ({ error: error.message }))
    .then((outcome) => { ${report}(outcome); });`;

export const rankedEverything = (threaded) => ({
  best: 'Petal.Width',
  inFiles: 'price',
  rows: 300000,
  threaded,
});
