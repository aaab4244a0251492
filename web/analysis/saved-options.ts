/** The nearest number that JSON has: it lacks infinities and -0. */
export const finite = (number: number): number =>
  Math.max(-Number.MAX_VALUE, Math.min(number, Number.MAX_VALUE)) + 0;

/** A copy of checked options as JSON keeps them: without a signal, functions or a target's values. */
export function savedOptions(options: object): object {
  const kept = Object.entries(options).filter(
    ([name, value]) => name !== 'signal' && (name !== 'target' || typeof value === 'string'),
  );
  const json = JSON.stringify(Object.fromEntries(kept), (_, value: unknown) =>
    typeof value === 'number' ? finite(value) : value,
  );
  return JSON.parse(json) as object;
}
