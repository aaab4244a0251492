import { discretize, type Cell, type RunOptions } from 'infogain';
import { namesOf, pickers, type Picks } from '../state/selection.js';
import { question, type Question } from '../state/settings.js';
import { csvParts } from './csv.js';

function columnsCsv(
  names: readonly string[],
  data: Readonly<Record<string, unknown>>,
  run: RunOptions,
): Promise<BlobPart[]> {
  const columns = names.map((name) => data[name] as ArrayLike<Cell>);
  const rowAt = (row: number): Cell[] => columns.map((column) => column[row]);
  return csvParts(names, columns[0]?.length ?? 0, rowAt, run);
}

const picked = async (run: RunOptions): Promise<string[]> =>
  namesOf((await pickers[0].picks.now(run)) as Picks);

export async function reducedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table, roles } = question.value as Question;
  const names = [...(await picked(run)), roles.target];
  return columnsCsv(names, await table.toColumns(names, run), run);
}

export async function discretizedCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table, roles } = question.value as Question;
  const features = await picked(run);
  const { data } = await discretize(table, { ...roles, features, ...run });
  return columnsCsv([...features, roles.target], data, run);
}

export async function wholeCsv(run: RunOptions): Promise<BlobPart[]> {
  const { table } = question.value as Question;
  const names = table.columns.map(({ name }) => name);
  return columnsCsv(names, await table.toColumns(names, run), run);
}
