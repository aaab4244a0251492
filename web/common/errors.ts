/** What went wrong, for a program to act on. docs/errors.md has the remedies. */
export type ErrorCode =
  | 'invalid-option'
  | 'unknown-column'
  | 'invalid-data'
  | 'no-rows'
  | 'no-features'
  | 'invalid-csv'
  | 'invalid-encoding'
  | 'invalid-model'
  | 'not-fitted'
  | 'evaluator-failed'
  | 'limit'
  | 'out-of-memory'
  | 'table-disposed'
  | 'table-lost'
  | 'engine-failed'
  | 'shut-down'
  | 'internal';

/** Something about the data that the caller should know, though there is a result. */
export interface Warning {
  code: string;
  /** What was found, what was done about it, and the option that changes that. */
  message: string;
  column?: string;
  /** A line of the CSV, from 1. */
  line?: number;
}

/** Every failure but an abort, which rejects with the signal's reason. */
export class InfogainError extends Error {
  override readonly name = 'InfogainError';
  readonly code: ErrorCode;
  /** The column at fault, where there is one. */
  declare readonly column?: string;
  /** The line of the CSV at fault, from 1, where there is one. */
  declare readonly line?: number;

  constructor(
    code: ErrorCode,
    message: string,
    details: { column?: string; line?: number; cause?: unknown } = {},
  ) {
    super(message, 'cause' in details ? { cause: details.cause } : {});
    this.code = code;
    if (details.column !== undefined) this.column = details.column;
    if (details.line !== undefined) this.line = details.line;
  }
}

/** Throws for options that are wrong, alone or together. */
export function refuseOptions(message: string, column?: string): never {
  throw new InfogainError('invalid-option', message, { column });
}
