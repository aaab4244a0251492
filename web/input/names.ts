import { InfogainError } from '../common/errors.js';
import { quote, suggest } from '../common/wording.js';

/** Finds columns by name. */
export class NameIndex {
  #places: Map<string, number> | undefined;
  #lookups = 0;

  constructor(readonly names: readonly string[]) {}

  /** The column's place, or -1. */
  placeOf(name: string): number {
    // One or two names are found sooner than a wide table's are indexed.
    if (++this.#lookups > 4)
      this.#places ??= new Map(this.names.map((known, index) => [known, index]));
    const index = this.#places ? (this.#places.get(name) ?? -1) : this.names.indexOf(name);
    if (index >= 0) return index;
    // A name may be typed with its accents composed and saved with them apart. Normalizing a long
    // run of accents takes quadratic time, so a name that is far too long to match is passed over.
    const composed = name.normalize();
    return this.names.findIndex(
      (known) => known.length <= 4 * name.length && known.normalize() === composed,
    );
  }

  /** The column's place. `role` says in an error what the name was given as. */
  find(name: string, role: string): number {
    const index = this.placeOf(name);
    if (index >= 0) return index;
    const message = `There is no column ${quote(name)}, which is named in ${role}. ${suggest(name, this.names)}`;
    throw new InfogainError('unknown-column', message, { column: name });
  }
}

/** For the forms that can hold two columns of one name. It adds the names to those `seen`. */
export function checkUnique(names: readonly string[], seen = new Set<string>()): void {
  for (const column of names) {
    if (seen.has(column)) {
      throw new InfogainError(
        'invalid-data',
        `Two columns are named ${quote(column)}. Rename one.`,
        { column },
      );
    }
    seen.add(column);
  }
}

/** An object of columns in which even `__proto__` is an ordinary key. */
export const byName = <Value>(
  names: readonly string[],
  values: readonly Value[],
): Record<string, Value> =>
  Object.fromEntries(names.map((name, index) => [name, values[index] as Value]));
