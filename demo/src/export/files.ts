import {
  discretize,
  type Cell,
  type RankedFeature,
  type RunOptions,
  type StableFeature,
} from 'infogain';
import { chanceKeys } from '../charts/chance.js';
import { palette } from '../charts/palette.js';
import { rankingBars } from '../charts/ranking.js';
import { saveSvg } from '../charts/save-svg.js';
import type { Ranked } from '../state/ranking.js';
import type { Question } from '../state/settings.js';
import { unitOf } from '../text/format.js';
import { scoreNames, scoreTerms } from '../text/glossary.js';
import { download } from '../ui/download.js';
import { csvParts } from './csv.js';

const facts = ['rank', 'attribute', 'kind', ...scoreNames, 'levels', 'missing'] as const;

export async function saveRankingCsv(
  { features }: Ranked,
  stability: ReadonlyMap<string, StableFeature> | undefined,
  run: RunOptions,
): Promise<void> {
  const header = [...facts, 'flags', 'duplicateOf'];
  if (stability) header.push('stability', 'rankLow', 'rankHigh');
  const rowAt = (row: number): Cell[] => {
    const feature = features[row] as RankedFeature;
    const stable = stability?.get(feature.attribute);
    return [
      ...facts.map((fact) => feature[fact]),
      feature.flags.join(' '),
      feature.duplicateOf,
      ...(stable ? [stable.importance, ...stable.rankInterval] : []),
    ];
  };
  download('ranking.csv', 'text/csv', await csvParts(header, features.length, rowAt, run));
}

export function saveRankingJson(ranked: Ranked): void {
  download('ranking.json', 'application/json', [JSON.stringify(ranked, null, 2)]);
}

const mostBars = 30;

export function saveRankingChart(
  { score, unit, target }: Ranked,
  features: readonly RankedFeature[],
): void {
  const { accent, neutral } = palette.value;
  const { name } = scoreTerms[score];
  const legend = [
    { label: [name, unitOf(score, unit)].filter(Boolean).join(', in '), color: accent },
  ];
  if (chanceKeys[score]) legend.push({ label: chanceKeys[score], color: neutral });
  const chart = rankingBars(features.slice(0, mostBars), score);
  saveSvg('ranking', chart, `What says the most about ${target.name}`, legend);
}

async function saveColumns(
  ending: string,
  names: readonly string[],
  data: Readonly<Record<string, unknown>>,
  run: RunOptions,
): Promise<void> {
  const columns = names.map((name) => data[name] as ArrayLike<Cell>);
  const rowAt = (row: number): Cell[] => columns.map((column) => column[row]);
  download(ending, 'text/csv', await csvParts(names, columns[0]?.length ?? 0, rowAt, run));
}

export async function saveReduced(
  { table, roles }: Question,
  features: readonly string[],
  run: RunOptions,
): Promise<void> {
  const names = [...features, roles.target];
  await saveColumns('reduced.csv', names, await table.toColumns(names, run), run);
}

export async function saveDiscretized(
  { table, roles }: Question,
  features: readonly string[],
  run: RunOptions,
): Promise<void> {
  const { data } = await discretize(table, { ...roles, features, ...run });
  await saveColumns('discretized.csv', [...features, roles.target], data, run);
}

export async function saveWholeTable({ table }: Question, run: RunOptions): Promise<void> {
  const names = table.columns.map(({ name }) => name);
  await saveColumns('table.csv', names, await table.toColumns(names, run), run);
}
