import type { Call } from '../runtime/call.js';
import type { Counts } from '../runtime/operations.js';

/** Counts up to these are within the limits of cpp/core/limits.hpp, so not worth a round trip. */
const unchecked: Required<Counts> = {
  rows: 1e6,
  columns: 1e6,
  pairs: 1e6,
  topPairs: 1000,
  matrixColumns: 1000,
  regressors: 1000,
};

/** Refuses work that is past the engine's limits, before any column is moved or binned. */
export async function checkLimits(call: Call, counts: Counts): Promise<void> {
  const isLarge = ([name, count]: [string, number]): boolean =>
    count > unchecked[name as keyof Counts];
  if (Object.entries(counts).some(isLarge)) await call.ask('checkLimits', counts);
}
