/** A copy of checked options as JSON keeps them: without a signal, functions or a target's values. */
export function savedOptions(options: object): object {
  const kept = Object.entries(options).filter(
    ([name, value]) => name !== 'signal' && (name !== 'target' || typeof value === 'string'),
  );
  return JSON.parse(JSON.stringify(Object.fromEntries(kept))) as object;
}
