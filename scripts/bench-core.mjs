// Runs the Google Benchmark suite of the kernels, natively. Arguments go to it.
import { join } from 'node:path';
import { compile } from './lib/cmake.mjs';
import { run } from './lib/shell.mjs';

run(join(compile('bench', 'core_bench'), 'core_bench'), process.argv.slice(2), {
  stdio: 'inherit',
});
