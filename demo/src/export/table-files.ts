import {
  applyDiscretizer,
  fitDiscretizer,
  toSql,
  type Cell,
  type DiscretizerModel,
  type RunOptions,
  type Table,
} from 'infogain';
import { inferredGroups, rankedNow } from '../state/ranking.js';
import { namesOf, pickers, type Picks } from '../state/selection.js';
import { question, type Question } from '../state/settings.js';
import { inWords } from '../text/intervals.js';
import { tableName } from '../ui/download.js';
import { csvParts } from './csv.js';

/** Some columns, in a model's bins if there is one. It never holds them whole outside the engine. */
function columnsCsv(
  table: Table,
  names: readonly string[],
  run: RunOptions,
  model?: DiscretizerModel,
): Promise<BlobPart[]> {
  const { signal } = run;
  return csvParts(
    names,
    table.rows,
    async (first, count) => {
      const rows = Array.from({ length: count }, (_, i) => first + i);
      const values = await table.toColumns(names, { rows, signal });
      const cells = model ? (await applyDiscretizer(values, model, { signal })).data : values;
      const columns = names.map((name) => cells[name] as ArrayLike<Cell>);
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
async function binnedPicks(
  run: RunOptions,
): Promise<{ model: DiscretizerModel; features: string[] }> {
  const { table, roles } = question.value as Question;
  const [ranked, features] = await Promise.all([rankedNow(run), picked(run)]);
  const groups = inferredGroups(ranked, (name) => features.includes(name));
  const method = ranked.binning === 'mdl' ? 'mdl' : 'auto';
  const options = method === 'auto' ? { ...roles, ...groups } : { ...roles, groups: undefined };
  const { model } = await fitDiscretizer(table, { ...options, features, method, ...run });
  for (const column of model.columns)
    if (!column.values) column.labels = column.labels.map(inWords);
  return { model, features };
}

export async function discretizedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table, roles } = question.value as Question;
  const { model, features } = await binnedPicks(run);
  return columnsCsv(table, [...features, roles.target], run, model);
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
