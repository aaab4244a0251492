// Fuzzes the CSV reader under the sanitizers: node scripts/fuzz.mjs [seconds] [-libFuzzer_flag...]
// A find is written to build/fuzz, and is a CSV file to make a test of.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './lib/cmake.mjs';
import { root, run } from './lib/shell.mjs';

const [seconds = 60, ...flags] = process.argv.slice(2);
const folder = compile('fuzz', 'csv_fuzzer');
const corpus = join(folder, 'corpus');
mkdirSync(corpus, { recursive: true });
run(join(folder, 'csv_fuzzer'), [
  `-max_total_time=${seconds}`,
  '-max_len=600',
  '-timeout=10',
  `-artifact_prefix=${folder}/`,
  ...flags,
  corpus,
  join(root, 'tests', 'fuzz', 'seeds'),
]);
