import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { compile } from './cmake.mjs';
import { root } from './shell.mjs';
import { filesIn } from './sources.mjs';
import { hashOf } from './stamps.mjs';
import { home, toolchain } from './toolchain.mjs';

const cache = join(home, 'engines');
const mostCached = 40;

/** Compiled engines are kept beside the toolchain, so that no clone or git install repeats one. */
function compiled(variant) {
  const inputs = [
    ...filesIn('cpp', 'cmake'),
    join(root, 'CMakeLists.txt'),
    join(root, 'scripts/lib/cmake.mjs'),
    join(root, 'node_modules/binaryen/package.json'),
  ];
  const folder = join(cache, hashOf(inputs, variant, !process.env.INFOGAIN_QUICK));
  if (!existsSync(folder)) {
    toolchain();
    console.error(`Compiling the ${variant} engine.`);
    const built = compile(variant, 'engine');
    const partial = `${folder}.${process.pid}`;
    mkdirSync(partial, { recursive: true });
    cpSync(join(built, 'engine.js'), join(partial, 'engine.cjs'));
    cpSync(join(built, 'engine.wasm'), join(partial, 'engine.wasm'));
    // A quarter smaller than gzip. Code has no alignment for `pb` to model.
    const xz = ['--check=none', '--lzma2=preset=9e,dict=2MiB,pb=0'];
    toolchain().run('xz', [...xz, join(partial, 'engine.wasm')]);
    if (!existsSync(folder)) renameSync(partial, folder);
  }
  utimesSync(folder, new Date(), new Date());
  const newestFirst = readdirSync(cache)
    .map((name) => join(cache, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(mostCached)) rmSync(old, { recursive: true, force: true });
  return folder;
}

/**
 * The sources of the modules `#engine/<variant>` and `#engine/<variant>-rest`: a worker's script and
 * its WebAssembly, as strings. They are two because Vite warns of any chunk above 500 kB.
 */
export async function engineModules(variant) {
  const folder = compiled(variant);
  const worker = await build({
    entryPoints: [join(root, 'web/runtime/worker/main.ts')],
    alias: { '#emscripten': join(folder, 'engine.cjs') },
    bundle: true,
    // The package is free of side effects, but the worker's script is not.
    ignoreAnnotations: true,
    format: 'iife',
    target: 'es2022',
    minify: !process.env.INFOGAIN_QUICK,
    write: false,
  });
  const script = JSON.stringify(worker.outputFiles[0].text);
  const wasm = readFileSync(join(folder, 'engine.wasm.xz')).toString('base64');
  const half = wasm.length >> 1;
  return [
    `export const script = ${script};\nexport const wasm = '${wasm.slice(0, half)}';\n`,
    `export const wasm = '${wasm.slice(half)}';\n`,
  ];
}
