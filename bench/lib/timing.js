const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Collects the last contender's garbage, and waits for the threads that sweep it up. */
function settle() {
  globalThis.gc?.();
  return new Promise((resolve) => setTimeout(resolve, 100));
}

/**
 * The median milliseconds of each contender. They take turns, so that a busy moment of the machine
 * falls on all alike, and each first runs once untimed.
 */
export async function race(contenders, { rounds = 5, collect = true } = {}) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      if (collect) await settle();
      const start = performance.now();
      await run();
      if (round > 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}
