import type { Call } from '../runtime/call.js';

/** Refuses work on pairs that is past the engine's limits, before any column is moved or binned. */
export async function checkPairs(
  call: Call,
  counts: { pairs?: number; top?: number; matrixColumns?: number },
): Promise<void> {
  // Far below any limit, the round trip is saved.
  if (Math.max(...Object.values(counts)) > 1000) await call.ask('checkPairs', counts);
}
