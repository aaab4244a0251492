// What the readers of the formats refuse, and what they leave out.

import { InfogainError } from '../../common/errors.js';
import { counted, quote } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';

/** Any file may expand to this many bytes. */
const freeExpansion = 256 << 20;
/** Past that, the most bytes for each of its own. Real tables give 3 to 30, and deflate 1,030 at most. */
const mostExpansion = 250;

export function refuseFile(message: string, cause?: unknown): never {
  throw new InfogainError('invalid-csv', message, cause === undefined ? {} : { cause });
}

/** Throws for a library's failure on a file, unless the failure already says what is wrong. */
export function refuseDamaged(file: string, cause: unknown): never {
  const reason = (cause as Partial<Error> | undefined)?.message || String(cause);
  if (cause instanceof InfogainError || /allocation failed/i.test(reason)) throw cause;
  refuseFile(`The ${file} is damaged or cut short (${reason}). Save or download it again.`, cause);
}

/** Whether a file that goes on like this will pass the limit. */
export const expandsFast = (packed: number, unpacked: number): boolean =>
  unpacked > mostExpansion * packed;

export function checkExpansion(file: string, packed: number, unpacked: number): void {
  if (unpacked <= freeExpansion || !expandsFast(packed, unpacked)) return;
  const message = `The ${file} expands from ${counted(packed, 'byte')} to ${counted(unpacked, 'byte')} or more. Past ${freeExpansion >> 20} MB, the limit is ${mostExpansion} times its size. If it is a real table, save it without compression.`;
  throw new InfogainError('limit', message);
}

/** For the formats that are held whole in JavaScript's heap, where running out ends the process. */
export function checkHeld(what: string, size: number, most: number): void {
  if (size <= most) return;
  const message = `${what} is past the limit of ${most >> 20} MB. Save the table as CSV or Parquet, which can be larger.`;
  throw new InfogainError('limit', message);
}

export function leaveOut(call: Call, column: string, holds: 'nested' | 'binary'): void {
  const what = holds === 'nested' ? 'nested values, such as lists or records' : 'binary values';
  call.warnings.push({
    code: 'skipped-column',
    message: `Column ${quote(column)} holds ${what}, so it is left out. To use it, turn it into columns of numbers or text.`,
    column,
  });
}
