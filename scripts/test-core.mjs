// Runs the GoogleTest suite: node scripts/test-core.mjs [native|address|thread]... [--gtest_...]
import { join } from 'node:path';
import { compile } from './lib/cmake.mjs';
import { run } from './lib/shell.mjs';

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith('--'));
const variants = args.filter((arg) => !arg.startsWith('--'));

for (const variant of variants.length > 0 ? variants : ['native']) {
  run(join(compile(variant, 'core_tests'), 'core_tests'), ['--gtest_brief=1', ...flags]);
}
