import type { RankedAttribute, RankedFeature, Ranking } from '../analysis/ranking.js';
import { checkOptions, isRecord, wholeNumber, type Checks } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';
import { counted, quote, tagOf } from '../common/wording.js';
import { heading } from '../report/heading.js';
import { bars, numbers, tableLines, words, type TextColumn } from '../report/table.js';
import { showChance, showCount, showNumber, showShare } from '../report/text.js';

export interface FormatOptions {
  /** The most columns to list. By default 60, of which a wider table fills only 20 with weak ones. */
  top?: number;
}

const checks: Checks<FormatOptions> = { top: wholeNumber(1) };

/** What any function's entries may have. */
type Entry = RankedAttribute & Partial<RankedFeature> & { explained?: number };

const isWeak = ({ flags }: Entry): boolean => flags?.includes('weak') ?? false;

function defaultTop(features: readonly Entry[]): number {
  const findings = features.filter((entry) => !isWeak(entry)).length;
  return features.length <= 60 ? features.length : Math.min(Math.max(findings, 20), 60);
}

function effectOf(entry: Entry): string {
  if (entry.readAs) return `by ${entry.readAs}`;
  // The direction of noise is nothing to pass on.
  return isWeak(entry) ? '' : (entry.direction ?? '');
}

function flagsOf(
  { flags = [], duplicateOf }: Entry,
  ranks: ReadonlyMap<string | undefined, number>,
): string {
  const original = ranks.has(duplicateOf) ? `#${ranks.get(duplicateOf)}` : duplicateOf;
  return flags
    .filter((flag) => flag !== 'no-cut')
    .map((flag) => (flag === 'duplicate' ? `duplicate of ${original}` : flag))
    .join(', ');
}

function columnsOf(entries: readonly Entry[]): TextColumn[] {
  const figures = (
    title: string,
    field: 'share' | 'explained' | 'qValue' | 'importance',
    show: (value: number) => string,
  ): TextColumn =>
    numbers(
      title,
      entries.map((entry) => (entry[field] === undefined ? '' : show(entry[field]))),
    );
  // In the default order `share` says all that `importance` does.
  const isByShare = entries.every(
    ({ importance, adjustedGain }) =>
      adjustedGain !== undefined && [0, adjustedGain].includes(importance),
  );
  const ranks = new Map(entries.map(({ attribute, rank }) => [attribute, rank]));
  return [
    numbers(
      '#',
      entries.map(({ rank }) => String(rank)),
    ),
    words(
      'column',
      entries.map(({ attribute }) => attribute),
    ),
    bars(entries.map(({ importance }) => importance)),
    ...(isByShare
      ? []
      : [
          figures('importance', 'importance', (value) =>
            Math.abs(value) < 1000 ? value.toFixed(4) : showNumber(value),
          ),
        ]),
    figures('explained', 'explained', showShare),
    figures('share', 'share', showShare),
    figures('q-value', 'qValue', showChance),
    words('effect', entries.map(effectOf)),
    words(
      'flags',
      entries.map((entry) => flagsOf(entry, ranks)),
    ),
  ];
}

function restLine(rest: readonly Entry[]): string {
  const weak = rest.filter(isWeak).length;
  const ending =
    weak === 0 ? '' : weak === rest.length ? ', all weak' : `, of which ${showCount(weak)} weak`;
  return `… and ${counted(rest.length, 'more column')}${ending}`;
}

/**
 * A ranking or a selection as a table for people, at most 100 characters wide. Control codes in
 * names are written out, so it is safe to print.
 *
 * @example
 * console.log(formatRanking(await rankFeatures(file, { target: 'churn' })));
 */
export function formatRanking(result: Ranking, options?: FormatOptions): string {
  if (!isRecord(result) || !Array.isArray(result.features) || !isRecord(result.target)) {
    const hint = tagOf(result) === 'Promise' ? ' Is an `await` missing?' : '';
    const message = `\`formatRanking\` takes the result of a ranking or a selection, not ${quote(result)}.${hint}`;
    throw new InfogainError('invalid-data', message);
  }
  const features: readonly Entry[] = result.features;
  const { top = defaultTop(features) } = checkOptions(options, checks);
  return [
    heading(result),
    '',
    ...(features.length > 0 ? tableLines(columnsOf(features.slice(0, top))) : ['No columns.']),
    ...(features.length > top ? [restLine(features.slice(top))] : []),
  ].join('\n');
}
