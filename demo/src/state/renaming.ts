// A change of header or encoding renames columns. What was set for them follows.

import type { Kind, Table } from 'infogain';
import type { Choices } from './source.js';

/** A column's new name, as a list that is empty if the column is gone. */
type Renaming = (name: string) => string[];

/** A column keeps its name or, failing that, its place in a table of the same shape. */
export function renaming(before: Table, after: Table): Renaming {
  const names = new Set(after.columns.map(({ name }) => name));
  const places = new Map(before.columns.map(({ name }, place) => [name, place]));
  const isSameShape = before.columns.length === after.columns.length;
  return (name) => {
    if (names.has(name)) return [name];
    const successor = isSameShape ? after.columns[places.get(name) ?? -1] : undefined;
    return successor ? [successor.name] : [];
  };
}

export function renamedKinds(
  kinds: Readonly<Record<string, Kind>>,
  rename: Renaming,
): Record<string, Kind> {
  return Object.fromEntries(
    Object.entries(kinds).flatMap(([old, kind]) => rename(old).map((name) => [name, kind])),
  );
}

export function renamedChoices(choices: Choices, rename: Renaming): Partial<Choices> {
  const excluded = new Set([...choices.excluded].flatMap(rename));
  const [target] = rename(choices.target);
  const groups = typeof choices.groups === 'string' ? rename(choices.groups)[0] : choices.groups;
  // A guess is made again, since the new names may tell more.
  const keepsTarget = target === choices.target || (target && !choices.isTargetGuessed);
  return keepsTarget ? { ...choices, target, groups, excluded } : { groups, excluded };
}
