import type { Call } from '../runtime/call.js';

/** Counts up to these are far below any limit of cpp/core/limits.hpp, or not worth a round trip. */
const unchecked = {
  rows: 1e6,
  columns: 1e6,
  pairs: 1e6,
  topPairs: 1000,
  matrixColumns: 1000,
  regressors: 1e5,
};

type Counts = Partial<typeof unchecked>;

/** Refuses work that is past the engine's limits, before any column is moved or binned. */
export async function checkLimits(call: Call, counts: Counts): Promise<void> {
  const isLarge = ([name, count]: [string, number]): boolean =>
    count > unchecked[name as keyof Counts];
  if (Object.entries(counts).some(isLarge)) await call.ask('checkLimits', counts);
}
