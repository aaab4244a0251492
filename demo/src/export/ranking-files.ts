import type { Cell, RankedFeature, RunOptions } from 'infogain';
import { chanceKeys } from '../charts/score-bar.js';
import { palette } from '../charts/palette.js';
import { rankingBars } from '../charts/ranking.js';
import { standaloneSvg } from '../charts/standalone-svg.js';
import { rankedNow, stability, type Ranked } from '../state/ranking.js';
import { rest } from '../state/rest.js';
import { unitOf } from '../text/format.js';
import { scoreNames, scoreTerms } from '../text/glossary.js';
import { csvParts } from './csv.js';

const facts = [
  'rank',
  'attribute',
  'kind',
  'readAs',
  'direction',
  ...scoreNames,
  'levels',
  'missing',
] as const;

export async function rankingCsv(run: RunOptions): Promise<BlobPart[]> {
  const stable = stability.value;
  const { features, unit } = await rankedNow(run);
  const header = [...facts, 'unit', 'flags', 'duplicateOf'];
  if (stable) header.push('stability', 'rankLow', 'rankHigh');
  const rowAt = (row: number): Cell[] => {
    const feature = features[row] as RankedFeature;
    const entry = stable?.get(feature.attribute);
    return [
      ...facts.map((fact) => feature[fact]),
      unit,
      feature.flags.join(' '),
      feature.duplicateOf,
      ...(entry ? [entry.importance, ...entry.rankInterval] : []),
    ];
  };
  return csvParts(header, features.length, () => rowAt, run);
}

const entriesATurn = 1000;

/** A line an entry, written a little at a time so that the page stays alive. */
export async function rankingJson(run: RunOptions): Promise<BlobPart[]> {
  const { features, ...summary } = await rankedNow(run);
  const parts: BlobPart[] = [`${JSON.stringify(summary, null, 2).slice(0, -2)},\n  "features": [`];
  for (let done = 0; done < features.length; done += entriesATurn) {
    const entries = features.slice(done, done + entriesATurn);
    const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`);
    parts.push(new Blob([done > 0 ? ',' : '', lines.join()]));
    await rest(run.signal);
  }
  return [...parts, '\n  ]\n}\n'];
}

const mostBars = 30;

export function rankingSvg({ score, unit, target, features }: Ranked): string {
  const { accent, neutral } = palette.value;
  const { name } = scoreTerms[score];
  const legend = [
    { label: [name, unitOf(score, unit)].filter(Boolean).join(', in '), color: accent },
  ];
  if (chanceKeys[score]) legend.push({ label: chanceKeys[score], color: neutral });
  const chart = rankingBars(features.slice(0, mostBars), score);
  return standaloneSvg(chart, `What says the most about ${target.name}`, legend);
}
