import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { installDependencies } from './dependencies.mjs';
import { fail, findProgram, root, run } from './shell.mjs';

const specification = join(root, 'environment.yml');
const key = createHash('sha256').update(readFileSync(specification)).digest('hex').slice(0, 12);
const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

/** Outside the checkout, so that fresh clones and git installs share one download. */
export const home = join(cache, 'infogain', key);
const prefix = join(home, 'env');
const headers = join(home, 'include');

// The environment's own include folder also holds the host's headers, which em++ must not see.
const libraries = ['boost', 'fast_float', 'tsl', 'xxhash.h'];

function install() {
  const conda = findProgram('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE;
  if (!conda) {
    fail(
      'building needs micromamba (or mamba, or conda) on PATH to install the C++ toolchain.\n' +
        'Install it from https://mamba.readthedocs.io and run this again.',
    );
  }
  console.error(`Installing the C++ toolchain into ${home} (600 MB, once).`);
  rmSync(home, { recursive: true, force: true });
  mkdirSync(headers, { recursive: true });
  run(conda, ['env', 'create', '--yes', '--quiet', '--prefix', prefix, '--file', specification]);
  for (const name of libraries) symlinkSync(join(prefix, 'include', name), join(headers, name));
  writeFileSync(join(home, 'complete'), '');
}

/** Installs the pinned toolchain if need be, and returns what it takes to run its programs. */
export function toolchain() {
  installDependencies();
  if (!existsSync(join(home, 'complete'))) install();
  const bin = join(prefix, 'bin');
  const env = {
    ...process.env,
    PATH: bin + delimiter + process.env.PATH,
    CONDA_PREFIX: prefix,
    EM_LLVM_ROOT: bin,
    EM_NODE_JS: join(bin, 'node'),
    EM_CACHE: join(home, 'emscripten-cache'),
    // The binaryen that conda-forge pairs with this Emscripten is too old for it.
    EM_BINARYEN_ROOT: realpathSync(join(root, 'node_modules', 'binaryen')),
  };
  return {
    prefix,
    headers,
    env,
    run: (program, args, options) => run(join(bin, program), args, { env, ...options }),
  };
}
