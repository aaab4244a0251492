import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { explorerAsOneFile } from '../../demo/build.mjs';
import { engineModules } from './engine.mjs';
import { allowUndefinedOptions } from './option-types.mjs';
import { npmProgram, root, run } from './shell.mjs';
import { filesIn } from './sources.mjs';

const dist = join(root, 'dist');

const checkedArrowReads = {
  name: 'checked-arrow-reads',
  setup(bundler) {
    const path = join(root, 'scripts/lib/flechette-reads.mjs');
    bundler.onResolve({ filter: /^\.\.\/util\/read\.js$/ }, () => ({ path }));
  },
};

/** A page may load these as they are, so they are minified, but for their names and short lines. */
async function tidyChunk(file) {
  // No chunk has side effects, and bundlers warn of an import that is only for those.
  const source = readFileSync(file, 'utf8').replace(/^import "\.\/chunk-\w+\.js";\n/gm, '');
  const minified = { target: 'es2022', minifySyntax: true, minifyWhitespace: true, lineLimit: 200 };
  writeFileSync(file, (await transform(source, minified)).code);
}

/** The command line uses the package as it is built, and holds the explorer as one file. */
async function buildCommandLine(settings) {
  const usesPackage = {
    name: 'uses-package',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\.\/index\.js$/ }, () => ({
        path: '../esm/index.js',
        external: true,
      })),
  };
  await build({
    ...settings,
    entryPoints: ['web/cli/main.ts'],
    plugins: [usesPackage],
    format: 'esm',
    platform: 'node',
    outdir: join(dist, 'cli'),
  });
  writeFileSync(join(dist, 'cli/explorer.html'), await explorerAsOneFile());
}

/** Writes dist/: the package as ES modules and as CommonJS, each with its types, and its command. */
export async function buildPackage() {
  const threaded = await engineModules('threaded');
  // The quickest build, for work in Node, which never uses the serial engine.
  const serial =
    process.env.INFOGAIN_QUICK === 'threaded' ? threaded : await engineModules('serial');
  const engines = { threaded, serial };
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const settings = {
    absWorkingDir: root,
    entryPoints: ['web/index.ts'],
    bundle: true,
    target: 'es2022',
    mainFields: ['module', 'main'],
    inject: ['web/runtime/text-codecs.ts'],
    define: { INFOGAIN_VERSION: JSON.stringify(version) },
    plugins: [
      {
        name: 'engines',
        setup(bundler) {
          bundler.onResolve({ filter: /^#engine\// }, ({ path }) => ({
            path: path.split('/')[1],
            namespace: 'engine',
          }));
          bundler.onLoad({ filter: /./, namespace: 'engine' }, ({ path }) => {
            const [variant, rest] = path.split('-');
            return { contents: engines[variant][rest ? 1 : 0] };
          });
        },
      },
      checkedArrowReads,
    ],
  };

  rmSync(dist, { recursive: true, force: true });
  const types = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
  run(npmProgram('tsc'), [...types, '--outDir', join(dist, 'esm')]);
  for (const folder of ['runtime/worker', 'cli'])
    rmSync(join(dist, 'esm', folder), { recursive: true });
  filesIn('dist/esm').forEach(allowUndefinedOptions);
  cpSync(join(dist, 'esm'), join(dist, 'cjs'), { recursive: true });
  writeFileSync(join(dist, 'cjs/package.json'), '{ "type": "commonjs" }\n');
  await build({ ...settings, format: 'esm', splitting: true, outdir: join(dist, 'esm') });
  const isCode = (file) => /(?<!(serial|threaded)-[\w-]+)\.js$/.test(file);
  await Promise.all(filesIn('dist/esm').filter(isCode).map(tidyChunk));
  await build({ ...settings, format: 'cjs', platform: 'node', outdir: join(dist, 'cjs') });
  await buildCommandLine(settings);
}
