import { engineInfo } from 'infogain';

/** A second copy of the package, on its serial build, as a page without shared memory gets. */
export async function serialBuild() {
  const copy = await import(`${import.meta.resolve('infogain')}?serial`);
  await engineInfo();
  const { SharedArrayBuffer } = globalThis;
  globalThis.SharedArrayBuffer = undefined;
  const started = copy.engineInfo();
  globalThis.SharedArrayBuffer = SharedArrayBuffer;
  await started;
  return copy;
}
