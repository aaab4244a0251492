import type { Kind } from '../input/types.js';
import { showValue } from './intervals.js';

/**
 * How a column was read, where that says clearly more than its plain order.
 * - `codes`: whole numbers as labels, such as shop numbers.
 * - `hour`, `weekday`, `month`: a date's place in a cycle, in UTC.
 * - `presence`: only whether an identifier is filled in.
 */
export type Reading = 'codes' | 'hour' | 'weekday' | 'month' | 'presence';

/** In the order of the engine's `Reading`, which has the plain one before them. */
export const readings: readonly Reading[] = ['codes', 'hour', 'weekday', 'month', 'presence'];

const weekdays = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const months =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** The label of a level that the engine gives as a number. */
export function showLevel(
  value: number,
  { kind, readAs }: { kind: Kind; readAs?: Reading | undefined },
): string {
  if (readAs === 'presence') return 'present';
  if (readAs === 'weekday' || readAs === 'month')
    return (readAs === 'month' ? months : weekdays)[value - 1] as string;
  return showValue(value, readAs ? 'numeric' : kind);
}
