import type { Cell, CsvOptions, RunOptions, Warning } from '../index.js';
import type { Flags } from './flags.js';

/** What a command is given. */
export interface Request {
  /** The file's path, and any words after it. */
  operands: string[];
  /** Those of the command's own flags. The API checks their values. */
  options: Record<string, unknown>;
  /** For every call of the API. */
  shared: { csv: CsvOptions } & RunOptions;
  /** Whether `lines` is what gets printed, and not the result or its rows. */
  printsLines: boolean;
  /** Opens the file that the first operand names. */
  open: () => Promise<Blob>;
}

/** A result, and the ways to print it. */
export interface Answer {
  result: { warnings: readonly Warning[] };
  lines: () => Iterable<string>;
  /** With a header. */
  rows: () => Iterable<readonly Cell[]>;
}

export interface Command {
  usage: string;
  summary: string;
  flags: Flags;
  /** One by default. */
  mostOperands?: number;
  run: (request: Request) => Promise<Answer>;
}
