import { informationGain, type RunOptions, type Table } from 'infogain';

const tellingName = /^(target|label|class|outcome|response|y)$/i;
const mostTries = 8;

/**
 * A column with a name like "target", or else the last. It passes over what nobody predicts: dates,
 * columns that are mostly empty or constant, and IDs or free text.
 */
export async function guessTarget(table: Table, run: RunOptions): Promise<string> {
  const fromLast = table.columns.toReversed();
  const filled = fromLast.filter(
    ({ kind, missing }) => kind !== 'date' && missing <= table.rows / 2,
  );
  const candidates = [...filled.filter(({ name }) => tellingName.test(name)), ...filled];
  for (const { name } of candidates.slice(0, mostTries)) {
    const other = table.columns.find((column) => column.name !== name);
    if (!other) break;
    const { target, rows } = await informationGain(table, {
      ...run,
      target: name,
      features: [other.name],
    });
    const classes = target.classes.length;
    if (classes > 1 && classes <= Math.max(5, Math.min(rows / 3, 200))) return name;
  }
  return fromLast[0]?.name ?? '';
}
