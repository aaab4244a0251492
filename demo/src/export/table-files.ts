import { discretize, toSql, type Cell, type Discretized, type RunOptions } from 'infogain';
import { inferredGroups, rankedNow } from '../state/ranking.js';
import { namesOf, pickers, type Picks } from '../state/selection.js';
import { question, type Question } from '../state/settings.js';
import { inWords } from '../text/intervals.js';
import { tableName } from '../ui/download.js';
import { csvParts } from './csv.js';

type Column = ArrayLike<Cell>;

function columnsCsv(
  names: readonly string[],
  data: Readonly<Record<string, unknown>>,
  run: RunOptions,
  shown: (cell: Cell, column: number) => Cell = (cell) => cell,
): Promise<BlobPart[]> {
  const columns = names.map((name) => data[name] as Column);
  const rowAt = (row: number): Cell[] => columns.map((column, i) => shown(column[row], i));
  return csvParts(names, columns[0]?.length ?? 0, rowAt, run);
}

const picked = async (run: RunOptions): Promise<string[]> =>
  namesOf((await pickers[0].picks.value.now(run)) as Picks);

export async function reducedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table, roles } = question.value as Question;
  const names = [...(await picked(run)), roles.target];
  return columnsCsv(names, await table.toColumns(names, run), run);
}

/** The picks in the bins that the ranking shows. The model's intervals are put in words. */
async function binnedPicks(run: RunOptions): Promise<Discretized & { features: string[] }> {
  const { table, roles } = question.value as Question;
  const [ranked, features] = await Promise.all([rankedNow(run), picked(run)]);
  const groups = inferredGroups(ranked, (name) => features.includes(name));
  const method = ranked.binning === 'mdl' ? 'mdl' : 'auto';
  const options = method === 'auto' ? { ...roles, ...groups } : { ...roles, groups: undefined };
  const binned = await discretize(table, { ...options, features, method, as: 'index', ...run });
  for (const column of binned.model.columns)
    if (!column.values) column.labels = column.labels.map(inWords);
  return { ...binned, features };
}

export async function discretizedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { target } = (question.value as Question).roles;
  const { data, model, features } = await binnedPicks(run);
  const labels = features.map(
    (name) => model.columns.find((column) => column.name === name)?.labels,
  );
  const shown = (cell: Cell, column: number): Cell =>
    labels[column] ? labels[column][cell as number] : cell;
  return columnsCsv([...features, target], data, run, shown);
}

export async function binsSql(run: RunOptions): Promise<BlobPart[]> {
  const table = tableName();
  return [`${toSql((await binnedPicks(run)).model, { table })};\n`];
}

export async function wholeCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table } = question.value as Question;
  const names = table.columns.map(({ name }) => name);
  return columnsCsv(names, await table.toColumns(names, run), run);
}
