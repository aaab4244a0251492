#!/usr/bin/env node
// The command line. It computes nothing itself: each command is a call of the public API.

import { getSystemErrorMap } from 'node:util';
import { quote, suggest } from '../common/wording.js';
import { InfogainError } from '../index.js';
import { printable } from '../report/text.js';
import { inFlags, parseArguments } from './arguments.js';
import type { Command } from './command.js';
import { commands } from './commands.js';
import { readingFlags, UsageError, type Flags } from './flags.js';
import { helpOf, overview } from './help.js';
import { openInput } from './input.js';
import { csvLines, jsonOf, print } from './output.js';
import { ProgressBar } from './progress.js';

declare const INFOGAIN_VERSION: string;

const exitCodes = { failed: 1, usage: 2, interrupted: 130 };
const progress = new ProgressBar();
const [name, ...args] = process.argv.slice(2);
const commandNamed = (word = ''): Command | undefined =>
  Object.hasOwn(commands, word) ? commands[word] : undefined;
const command = commandNamed(name);
const flags: Flags = { ...command?.flags, ...readingFlags };

function tell(kind: 'warning' | 'error', message: string): void {
  progress.clear();
  process.stderr.write(`${kind}: ${printable(inFlags(message, flags))}\n`);
}

async function run({ run: answer, usage, mostOperands = 1 }: Command): Promise<void> {
  const { operands, options: all } = parseArguments(args, flags);
  const { json, csv, threads, ...others } = all;
  const given = Object.entries(others);
  if ([json, csv, others.sql].filter(Boolean).length > 1)
    throw new UsageError('Give only one of --json, --csv and --sql.');
  if (operands.length > mostOperands)
    throw new UsageError(
      `${quote(operands[mostOperands])} is one word too many. Usage: infogain ${usage}`,
    );

  const { result, lines, rows } = await answer({
    operands,
    options: Object.fromEntries(given.filter(([option]) => !(option in readingFlags))),
    shared: {
      csv: Object.fromEntries(given.filter(([option]) => option in readingFlags)),
      threads: threads as number | undefined,
      onProgress: progress.show,
    },
    printsLines: !json && !csv,
    open() {
      if (operands[0] !== undefined) return openInput(operands[0]);
      throw new UsageError(`Name a file, or - for standard input. Usage: infogain ${usage}`);
    },
  });
  progress.clear();
  await print(json ? [jsonOf(result)] : csv ? csvLines(rows()) : lines());
  for (const { message } of result.warnings) tell('warning', message);
}

async function main(): Promise<void> {
  const asksForHelp = (word?: string): boolean => word === '--help' || word === '-h';
  if (command) return args.some(asksForHelp) ? print(helpOf(command)) : run(command);
  if (name === '--version' || name === '-v') return print([INFOGAIN_VERSION]);
  if (name === 'help' || asksForHelp(name)) {
    const topic = commandNamed(args[0]);
    return print(topic ? helpOf(topic) : overview());
  }
  if (name !== undefined)
    throw new UsageError(
      `There is no command ${quote(name)}. ${suggest(name, Object.keys(commands))}`,
    );
  process.stderr.write(`${overview().join('\n')}\n`);
  process.exitCode = exitCodes.usage;
}

/** `"sales.csv": no such file or directory`, for an error of the system. */
function messageOf(error: NodeJS.ErrnoException & { port?: number }): string {
  const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  const subject = error.path === undefined ? error.port && `port ${error.port}` : quote(error.path);
  return cause && subject ? `${subject}: ${cause}` : error.message;
}

function fail(error: Error): void {
  tell('error', messageOf(error));
  const isUsage =
    error instanceof UsageError ||
    (error instanceof InfogainError && ['invalid-option', 'unknown-column'].includes(error.code));
  process.exitCode = isUsage ? exitCodes.usage : exitCodes.failed;
}

process.on('SIGINT', () => {
  progress.clear();
  process.exit(exitCodes.interrupted);
});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may have all that it wants.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});
await main().catch(fail);
