import type { Command } from './command.js';
import { commands } from './commands.js';
import { flagOf, readingFlags, type Flags } from './flags.js';

const flagLines = (flags: Flags): string[] =>
  Object.entries(flags).map(
    ([option, { value = '', help }]) => `  ${`${flagOf(option)} ${value}`.padEnd(23)} ${help}`,
  );

export const overview = (): string[] => [
  'Usage: infogain COMMAND FILE [flags]',
  '',
  ...Object.entries(commands).map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`),
  '',
  'For example: infogain rank sales.csv --target churn',
  '',
  'FILE is CSV, gzip, Parquet, xlsx, Arrow, JSON, JSON Lines or ARFF, or - for standard input.',
  'The output is a table, or --json or --csv. `infogain COMMAND --help` lists the flags.',
];

export const helpOf = ({ usage, summary, flags }: Command): string[] => [
  `Usage: infogain ${usage} [flags]`,
  '',
  `Gives ${summary}.`,
  '',
  ...flagLines(flags),
  '',
  'Reading the file, where - is standard input:',
  ...flagLines(readingFlags),
];
