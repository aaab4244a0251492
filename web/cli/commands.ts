import {
  describeFeature,
  findInteractions,
  formatRanking,
  rankFeatures,
  selectFeatures,
  type Ranking,
} from '../index.js';
import { bin } from './bin.js';
import type { Answer, Command } from './command.js';
import { explore } from './explore.js';
import {
  describeFlags,
  featureFlags,
  outputFlags,
  pairFlags,
  rankFlags,
  scoringFlags,
  selectFlags,
  targetFlags,
  UsageError,
} from './flags.js';
import { rowsOf } from './output.js';
import { describedBins, descriptionLines, pairLines } from './tables.js';

const answerOf = (ranking: Ranking, top?: number): Answer => {
  const table = formatRanking(ranking, { top });
  const result = { ...ranking, features: ranking.features.slice(0, top) };
  return {
    result,
    lines: () => [table],
    rows: () => rowsOf(result.features, ['rank', 'attribute', 'importance']),
  };
};

const rank: Command = {
  usage: 'rank FILE --target COLUMN',
  summary: 'which columns matter, best first',
  flags: { ...targetFlags, ...featureFlags, ...rankFlags, ...scoringFlags, ...outputFlags },
  run: async ({ open, options: { top, ...options }, shared }) =>
    answerOf(
      await rankFeatures(await open(), { ...options, ...shared }),
      top as number | undefined,
    ),
};

const select: Command = {
  usage: 'select FILE --target COLUMN',
  summary: 'the best few columns for a model, and how many',
  flags: { ...targetFlags, ...featureFlags, ...selectFlags, ...scoringFlags, ...outputFlags },
  run: async ({ open, options, shared }) =>
    answerOf(await selectFeatures(await open(), { ...options, ...shared })),
};

const { positive: _positive, ...pairTargetFlags } = targetFlags;

const pairs: Command = {
  usage: 'pairs FILE --target COLUMN',
  summary: 'columns whose effects depend on each other',
  flags: { ...pairTargetFlags, ...featureFlags, ...pairFlags, ...scoringFlags, ...outputFlags },
  async run({ open, options, shared }) {
    const result = await findInteractions(await open(), { ...options, ...shared });
    const records = result.pairs.map(({ attributes: [first, second], ...facts }) => ({
      first,
      second,
      ...facts,
    }));
    return {
      result,
      lines: () => pairLines(result),
      rows: () => rowsOf(records, ['first', 'second']),
    };
  },
};

const describe: Command = {
  usage: 'describe FILE --target COLUMN --feature COLUMN',
  summary: "one column's bins, with the rate or mean in each",
  flags: { ...targetFlags, ...describeFlags, ...scoringFlags, ...outputFlags },
  mostOperands: 2,
  async run({ open, operands, options, shared }) {
    const feature = (options.feature as string | undefined) ?? operands[1];
    if (feature === undefined) throw new UsageError('Name the column to describe with --feature.');
    const result = await describeFeature(await open(), { ...options, ...shared, feature });
    const effect = result.overall
      ? [result.positive === undefined ? 'mean' : 'rate', 'low', 'high']
      : [];
    const rows = describedBins(result).map(
      ({ label, rows: count, rate, mean, interval = [], counts }) => [
        label,
        count,
        ...(result.overall ? [rate ?? mean, interval[0], interval[1]] : []),
        ...counts,
      ],
    );
    return {
      result,
      lines: () => descriptionLines(result),
      rows: () => [['bin', 'rows', ...effect, ...result.target.classes], ...rows],
    };
  },
};

export const commands: Readonly<Record<string, Command>> = {
  rank,
  select,
  pairs,
  describe,
  bin,
  explore,
};
