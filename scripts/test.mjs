// Builds everything and runs every test. Arguments go to Jest, and then the core's are skipped.
import { run } from './lib/shell.mjs';

const node = (...args) => run(process.execPath, args, { stdio: 'inherit' });
const jestArguments = process.argv.slice(2);

node('scripts/build.mjs');
if (jestArguments.length === 0) node('scripts/test-core.mjs', 'native');
run('npm', ['run', '--silent', 'jest', '--', ...jestArguments], { stdio: 'inherit' });
