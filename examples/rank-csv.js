// node examples/rank-csv.js FILE [TARGET]: ranks a CSV's columns, by default against its last.
import { openAsBlob } from 'node:fs';
import { rankFeatures, readCsv } from 'infogain';

const [path, target] = process.argv.slice(2);
if (path === undefined) {
  console.error('Usage: node examples/rank-csv.js FILE [TARGET]');
  process.exit(2);
}

try {
  const table = await readCsv(await openAsBlob(path));
  const ranking = await rankFeatures(table, { target: target ?? table.columns.at(-1).name });

  console.log(`Target: ${ranking.target.name} (${ranking.rows} rows)`);
  const lines = ranking.features.map(({ rank, attribute, adjustedGain, infoGain, flags }) => [
    rank,
    {
      column: attribute,
      adjustedGain: Number(adjustedGain.toFixed(4)),
      infoGain: Number(infoGain.toFixed(4)),
      flags: flags.join(', '),
    },
  ]);
  console.table(Object.fromEntries(lines));
  for (const { message } of ranking.warnings) console.warn(`Warning: ${message}`);
} catch (error) {
  console.error(`${path}: ${error.message}`);
  process.exitCode = 1;
}
