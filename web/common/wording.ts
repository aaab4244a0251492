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

/** A third of its letters may be wrong, and two that changed places count as one. */
function isTypoOf(name: string, wrong: string): boolean {
  const letters = (text: string): string => text.split('').sort().join('');
  const mistakes = distance(wrong, name);
  return mistakes <= wrong.length / 3 || (mistakes === 2 && letters(wrong) === letters(name));
}

/** A sentence that offers a name that is close or, failing that, lists the choices. */
export function suggest(wrong: string, names: readonly string[]): string {
  if (names.length === 0) return 'There are none.';
  const fold = (name: string): string => name.slice(0, 100).toLowerCase();
  const [typed, folded] = [fold(wrong), names.map(fold)];
  const nearest = closest(typed, folded);
  const place = isTypoOf(nearest, typed)
    ? folded.indexOf(nearest)
    : folded.findIndex((name) => typed.length > 3 && name.startsWith(typed));
  if (place >= 0) return `Did you mean ${quote(names[place])}?`;
  const listed = names.length > 30 ? 10 : names.length;
  const rest = listed < names.length ? ` and ${counted(names.length - listed, 'other')}` : '';
  return `The choices are ${names.slice(0, listed).map(quote).join(', ')}${rest}.`;
}
