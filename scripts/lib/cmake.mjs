import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { toolchain } from './toolchain.mjs';

const wasm = (threads, link) => ({
  emscripten: true,
  settings: {
    INFOGAIN_THREADS: threads,
    CMAKE_CXX_FLAGS: '-O3 -DNDEBUG',
    CMAKE_EXE_LINKER_FLAGS: link,
  },
});
const native = (flags, sanitize = '') => ({
  settings: { CMAKE_CXX_COMPILER: 'clang++', CMAKE_CXX_FLAGS: flags, INFOGAIN_SANITIZE: sanitize },
});

// A quick build skips Binaryen, which is most of a link, and keeps function names for profiles.
// The compiler has done the work for speed, so Binaryen's is for size.
const link = process.env.INFOGAIN_QUICK ? '-O1 --profiling-funcs' : '-Oz';

const variants = {
  threaded: wasm('ON', link),
  serial: wasm('OFF', link),
  native: native('-O1'),
  bench: native('-O2 -DNDEBUG'),
  address: native('-O1', 'address,undefined'),
  thread: native('-O1', 'thread'),
  fuzz: native('-O1', 'address,undefined,fuzzer-no-link'),
};

/** Configures a variant of the C++ build, and returns its folder. */
export function configure(variant) {
  const { emscripten, settings } = variants[variant];
  const tools = toolchain();
  const folder = join(root, 'build', variant);
  // CMake cannot carry a build folder over to another toolchain.
  const owner = join(folder, 'toolchain');
  if (!existsSync(owner) || readFileSync(owner, 'utf8') !== tools.prefix) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(owner, tools.prefix);
  }
  const definitions = Object.entries({
    ...settings,
    INFOGAIN_HEADERS: tools.headers,
    ...(!emscripten && { CMAKE_PREFIX_PATH: tools.prefix }),
  }).map(([name, value]) => `-D${name}=${value}`);
  const args = ['-S', root, '-B', folder, '-G', 'Ninja', '--log-level=WARNING', ...definitions];
  if (emscripten && !existsSync(join(folder, 'build.ninja')))
    tools.run('emcmake', ['cmake', ...args]);
  else tools.run('cmake', args);
  return folder;
}

/** Builds a target of a variant, and returns the variant's folder. */
export function compile(variant, target) {
  const folder = configure(variant);
  toolchain().run('cmake', ['--build', folder, '--target', target]);
  return folder;
}
