import { InfogainError } from '../common/errors.js';
import { quote } from '../common/wording.js';

function quoted(text: string, mark: string): string {
  if (text.includes('\0')) {
    const message = `SQL cannot hold ${quote(text)}, for it has a NUL character.`;
    throw new InfogainError('invalid-model', message);
  }
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

export const sqlName = (name: string): string => quoted(name, '"');

/** An exponent makes a number a double. As a decimal, DuckDB could round it to the next one. */
function sqlNumber(number: number): string {
  const text = String(number);
  return (Math.abs(number) < 2 ** 24 && Number.isInteger(number)) || text.includes('e')
    ? text
    : `${text}e0`;
}

export function sqlValue(value: string | number | null): string {
  if (value === null) return 'NULL';
  return typeof value === 'number' ? sqlNumber(value) : quoted(value, "'");
}

const earliest = /* @__PURE__ */ Date.parse('0001-01-01T00:00:00.000Z');
const latest = /* @__PURE__ */ Date.parse('9999-12-31T23:59:59.999Z');

/** `'2024-03-01 12:00:00.000'`, in UTC, for the last millisecond that is not after `time`. */
export function sqlTime(time: number): string {
  const iso = new Date(Math.min(Math.max(Math.floor(time), earliest), latest)).toISOString();
  return `'${iso.slice(0, 10)} ${iso.slice(11, -1)}'`;
}
