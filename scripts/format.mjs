// Formats all code in place.
import { npmProgram, run } from './lib/shell.mjs';
import { clangFiles } from './lib/sources.mjs';
import { toolchain } from './lib/toolchain.mjs';

toolchain().run('clang-format', ['-i', ...clangFiles()]);
run(npmProgram('prettier'), [
  '--write',
  '--log-level=warn',
  '--cache',
  '--cache-location=build/prettier',
  '.',
]);
