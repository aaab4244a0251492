// What the machine, or the container on it, allows.

import { builtIn } from './node.js';

/** A thread takes some 10 MB, and its share of the work more. */
const bytesPerThread = 64 << 20;

/** Deno would ask the user before it told any of this, and its count of cores heeds a container. */
const mayAsk = (): boolean => !('Deno' in globalThis);

/** In bytes. */
export const memoryAllowance = (): number =>
  (mayAsk() && builtIn('node:process')?.constrainedMemory?.()) || Infinity;

function numbersIn(controlFile: string): number[] {
  try {
    const text = builtIn('node:fs')?.readFileSync(`/sys/fs/cgroup/${controlFile}`, 'utf8');
    return text?.split(' ').map(Number) ?? [];
  } catch {
    return [];
  }
}

/** The cores of a limit such as Docker's `--cpus 2`, which Node 20 leaves out of its count. */
function coreAllowance(): number {
  if (!mayAsk()) return Infinity;
  const files = ['cpu.max', 'cpu/cpu.cfs_quota_us', 'cpu/cpu.cfs_period_us'];
  const [quota = 0, period = 1] = files.flatMap(numbersIn);
  return quota > 0 ? Math.ceil(quota / period) : Infinity;
}

export function countCores(): number {
  const cores = builtIn('node:os')?.availableParallelism() ?? navigator.hardwareConcurrency;
  const affordable = Math.floor(memoryAllowance() / bytesPerThread);
  return Math.min(cores, coreAllowance(), affordable) || 1;
}
