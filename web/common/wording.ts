import { closest, distance } from 'fastest-levenshtein';

/** A user's value, short enough to stand in a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 77)}...` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : `an object (${tagOf(value)})`;
}

/** A built-in's class name. Unlike `instanceof`, it holds across frames and test sandboxes. */
export const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

/** A sentence that offers the nearest name, and lists the choices if it is a poor match. */
export function suggest(wrong: string, names: readonly string[]): string {
  if (names.length === 0) return 'There are none.';
  const fold = (name: string): string => name.slice(0, 100).toLowerCase();
  const folded = names.map(fold);
  const nearest = closest(fold(wrong), folded);
  const offer = `Did you mean ${quote(names[folded.indexOf(nearest)])}?`;
  if (distance(fold(wrong), nearest) <= wrong.length / 2 || names.length > 20) return offer;
  return `${offer} The choices are ${names.map(quote).join(', ')}.`;
}
