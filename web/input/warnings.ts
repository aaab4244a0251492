import type { Warning } from '../common/errors.js';

/** Each warning once, the table's before its columns', in an order that no thread count changes. */
export function orderedWarnings(warnings: readonly Warning[], names: readonly string[]): Warning[] {
  const distinct = [
    ...new Map(warnings.map((warning) => [warning.message, { ...warning }])).values(),
  ];
  if (distinct.length < 2) return distinct;
  const places = new Map(warnings.map(({ column }) => [column, -1]));
  names.forEach((name, index) => places.has(name) && places.set(name, index));
  const placeOf = ({ column }: Warning): number => places.get(column) ?? -1;
  return distinct.sort((a, b) => placeOf(a) - placeOf(b));
}
