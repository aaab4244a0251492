// The results other than a ranking, as tables for people.

import { counted } from '../common/wording.js';
import type {
  ColumnModel,
  DiscretizerModel,
  Effect,
  FeatureDescription,
  Interactions,
} from '../index.js';
import { heading } from '../report/heading.js';
import { bars, line, numbers, tableLines, words } from '../report/table.js';
import { showChance, showCount, showNumber, showShare } from '../report/text.js';

const missingLabel = '(missing)';

export function pairLines(result: Interactions): string[] {
  const { pairs } = result;
  const table = tableLines([
    numbers(
      '#',
      pairs.map((_, place) => String(place + 1)),
    ),
    words(
      'column',
      pairs.map(({ attributes }) => attributes[0]),
    ),
    words(
      'with',
      pairs.map(({ attributes }) => attributes[1]),
    ),
    bars(pairs.map(({ synergy, flags }) => (flags.includes('weak') ? 0 : synergy))),
    numbers(
      'synergy',
      pairs.map(({ synergy }) => synergy.toFixed(4)),
    ),
    numbers(
      'joint gain',
      pairs.map(({ jointGain }) => jointGain.toFixed(4)),
    ),
    numbers(
      'q-value',
      pairs.map(({ qValue }) => showChance(qValue)),
    ),
    words(
      'flags',
      pairs.map(({ flags }) => flags.join(', ')),
    ),
  ]);
  return [heading(result), '', ...(pairs.length > 0 ? table : ['No pairs.'])];
}

export type DescribedBin = Effect & { label: string; counts: number[]; rows: number };

const effectOf = ({ rate, mean }: Effect): number | undefined => rate ?? mean;

/** The bins in order or the labels by their effect, then the labels that were left out, then the missing values. */
export function describedBins(result: FeatureDescription): DescribedBin[] {
  const { bins, otherLevels, kind, readAs } = result;
  const filled = bins.filter(({ label }) => label !== null);
  if (kind === 'categorical' || readAs === 'codes')
    filled.sort((a, b) => (effectOf(b) ?? 0) - (effectOf(a) ?? 0));
  const others = otherLevels
    ? [{ ...otherLevels, label: `(${counted(otherLevels.levels, 'other')})` }]
    : [];
  return [...filled, ...others, ...bins.filter(({ label }) => label === null)].map((bin) => ({
    ...bin,
    label: bin.label ?? missingLabel,
    rows: bin.counts.reduce((sum, count) => sum + count, 0),
  }));
}

/** `setosa 98.0%, versicolor 2.0%`, for classes that have no one rate to show. */
const commonestClasses = ({ counts, rows }: DescribedBin, classes: readonly string[]): string =>
  [...counts.entries()]
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3)
    .map(([code, count]) => `${classes[code]} ${showShare(count / rows)}`)
    .join(', ');

export function descriptionLines(result: FeatureDescription): string[] {
  const { attribute, share, pValue, direction, readAs, flags, target, positive, overall } = result;
  const bins = [
    ...describedBins(result),
    { ...overall, label: '(all)', counts: target.counts, rows: result.rows },
  ];
  const effects = bins.map(effectOf);
  const show = positive === undefined ? showNumber : showShare;
  const facts = [
    `share ${showShare(share)}`,
    `p-value ${showChance(pValue)}`,
    direction,
    readAs && `by ${readAs}`,
    ...flags,
  ];
  const floor = effects.reduce((least: number, effect = 0) => Math.min(least, effect), 0);
  const effectColumns = [
    numbers(
      positive === undefined ? 'mean' : 'rate',
      effects.map((effect) => (effect === undefined ? '' : show(effect))),
    ),
    bars(effects.map((effect = floor) => effect - floor)),
    words(
      '95% interval',
      bins.map(({ interval }) => interval?.map(show).join(' to ') ?? ''),
    ),
  ];
  return [
    heading(result),
    line(`${attribute}: ${facts.filter(Boolean).join(', ')}`),
    '',
    ...tableLines([
      words(
        'bin',
        bins.map(({ label }) => label),
      ),
      numbers(
        'rows',
        bins.map(({ rows }) => showCount(rows)),
      ),
      ...(overall
        ? effectColumns
        : [
            words(
              'classes',
              bins.map((bin) => commonestClasses(bin, target.classes)),
            ),
          ]),
    ]),
  ];
}

function binLines({
  name,
  labels,
  counts,
  positives,
  woe,
  informationValue,
  missing,
}: ColumnModel): string[] {
  const bins = labels.map((label, bin) => ({
    label,
    count: counts?.[bin],
    positives: positives?.[bin],
    woe: woe?.[bin],
  }));
  if (missing?.count)
    bins.push({
      label: missingLabel,
      count: missing.count,
      positives: missing.positives,
      woe: missing.woe,
    });
  const rates = bins.map((bin) => (bin.positives ?? NaN) / (bin.count ?? NaN));
  const table = tableLines([
    words(
      'bin',
      bins.map(({ label }) => label),
    ),
    numbers(
      'rows',
      bins.map(({ count }) => (count === undefined ? '' : showCount(count))),
    ),
    numbers(
      'rate',
      rates.map((rate) => (Number.isNaN(rate) ? '' : showShare(rate))),
    ),
    bars(rates.map((rate) => rate || 0)),
    numbers(
      'WoE',
      bins.map((bin) => bin.woe?.toFixed(3) ?? ''),
    ),
  ]);
  const value =
    informationValue === undefined ? '' : `: information value ${informationValue.toFixed(3)}`;
  return [line(name + value), ...table];
}

export function modelLines({ positive, columns }: DiscretizerModel): string[] {
  if (columns.length === 0) return ['No column was binned.'];
  const blocks = columns.map(binLines);
  if (positive !== undefined) blocks.unshift([line(`Rates are of the class ${positive}.`)]);
  return blocks.flatMap((block) => ['', ...block]).slice(1);
}
