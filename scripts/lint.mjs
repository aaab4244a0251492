// Checks the format of all code, the source's types, and what ESLint and clang-tidy find.
import { join } from 'node:path';
import { compile, configure } from './lib/cmake.mjs';
import { npmProgram, root, run } from './lib/shell.mjs';
import { clangFiles } from './lib/sources.mjs';
import { toolchain } from './lib/toolchain.mjs';

run(process.execPath, ['scripts/build.mjs']);
const tools = toolchain();

tools.run('clang-format', ['--dry-run', '--Werror', ...clangFiles()]);
run(npmProgram('prettier'), ['--check', '--log-level=warn', '.']);
run(npmProgram('tsc'), []);
run(npmProgram('tsc'), ['-p', 'demo']);
run(npmProgram('tsc'), ['-p', 'demo/offline']);
run(npmProgram('eslint'), ['--max-warnings=0', '.']);
run(process.execPath, ['scripts/check-layers.mjs']);

const tidy = (variant, ...args) =>
  tools.run('run-clang-tidy', ['-quiet', '-p', configure(variant), ...args]);
// It needs the tests' precompiled header.
compile('native', 'core_tests');
tidy('native');
// The bindings compile only for WebAssembly, so clang-tidy is told what em++ would add.
const sysroot = join(tools.env.EM_CACHE, 'sysroot');
const wasmFlags = [
  '--target=wasm32-unknown-emscripten',
  `--sysroot=${sysroot}`,
  `-isystem${join(sysroot, 'include/compat')}`,
];
tidy('threaded', ...wasmFlags.map((flag) => `-extra-arg=${flag}`), join(root, 'cpp/bindings'));
