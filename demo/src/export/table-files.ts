import {
  discretize,
  toSql,
  type Cell,
  type Discretized,
  type RunOptions,
  type Table,
} from 'infogain';
import { inferredGroups, rankedNow } from '../state/ranking.js';
import { take } from '../state/rows.js';
import { namesOf, pickers, type Picks } from '../state/selection.js';
import { question, type Question } from '../state/settings.js';
import { inWords } from '../text/intervals.js';
import { tableName } from '../ui/download.js';
import { csvParts } from './csv.js';

/** It never holds the whole table outside the engine. */
function columnsCsv(table: Table, names: readonly string[], run: RunOptions): Promise<BlobPart[]> {
  return csvParts(
    names,
    table.rows,
    async (first, count) => {
      const rows = Array.from({ length: count }, (_, i) => first + i);
      const columns = [...(await take(table, names, rows, run)).values()];
      return (row) => columns.map((column) => column[row - first]);
    },
    run,
  );
}

const picked = async (run: RunOptions): Promise<string[]> =>
  namesOf((await pickers[0].picks.value.now(run)) as Picks);

export async function reducedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table, roles } = question.value as Question;
  return columnsCsv(table, [...(await picked(run)), roles.target], run);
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
  const { table, roles } = question.value as Question;
  const { data, model, features } = await binnedPicks(run);
  const names = [...features, roles.target];
  const columns = names.map((name) => {
    const cells = data[name] as ArrayLike<Cell>;
    const labels = model.columns.find((column) => column.name === name)?.labels;
    return (row: number): Cell => (labels ? labels[cells[row] as number] : cells[row]);
  });
  return csvParts(names, table.rows, () => (row) => columns.map((cellAt) => cellAt(row)), run);
}

export async function binsSql(run: RunOptions): Promise<BlobPart[]> {
  const table = tableName();
  return [`${toSql((await binnedPicks(run)).model, { table })};\n`];
}

export function wholeCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table } = question.value as Question;
  return columnsCsv(
    table,
    table.columns.map(({ name }) => name),
    run,
  );
}
