/** The nearest number that JSON has: it lacks infinities and -0. */
export const finite = (number: number): number =>
  Math.max(-Number.MAX_VALUE, Math.min(number, Number.MAX_VALUE)) + 0;

/** A copy of checked options as JSON keeps them: without a signal, functions or a value a row. */
export function savedOptions(options: object): object {
  const kept = Object.entries(options).filter(
    ([name, value]) =>
      name !== 'signal' && !(['target', 'groups'].includes(name) && typeof value === 'object'),
  );
  const json = JSON.stringify(Object.fromEntries(kept), (_, value: unknown) =>
    typeof value === 'number' ? finite(value) : value,
  );
  return JSON.parse(json) as object;
}
