// Formats all code in place.
import { npmProgram, run } from './lib/shell.mjs';
import { cppFiles } from './lib/sources.mjs';
import { toolchain } from './lib/toolchain.mjs';

toolchain().run('clang-format', ['-i', ...cppFiles()]);
run(npmProgram('prettier'), [
  '--write',
  '--log-level=warn',
  '--cache',
  '--cache-location=build/prettier',
  '.',
]);
