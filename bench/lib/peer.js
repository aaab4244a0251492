// Runs another program on a table. It gets the columns and then the target on its standard input,
// as doubles. It prints its milliseconds, which leave out the reading, and then its answer.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const script = (name) => fileURLToPath(new URL(`../peers/${name}`, import.meta.url));

export function runPeer([program, ...start], { data, target }, ...choices) {
  const columns = Object.values(data);
  const input = Buffer.concat(
    [...columns, target].map((values) => Buffer.from(new Float64Array(values).buffer)),
  );
  const size = [target.length, columns.length, new Set(target).size];
  const lines = execFileSync(program, [...start, ...size, ...choices], { input, encoding: 'utf8' });
  return lines.trim().split('\n').map(Number);
}
