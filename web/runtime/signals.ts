const listeners = new WeakMap<AbortSignal, { callbacks: Set<() => void>; onAbort: () => void }>();

/**
 * Calls back on an abort, and returns the undoing. A signal gets one listener however many calls
 * share it, for Node prints a warning at the eleventh.
 */
export function whenAborted(signal: AbortSignal, callback: () => void): () => void {
  let listener = listeners.get(signal);
  if (!listener) {
    const callbacks = new Set<() => void>();
    listener = { callbacks, onAbort: () => callbacks.forEach((each) => each()) };
    listeners.set(signal, listener);
    signal.addEventListener('abort', listener.onAbort);
  }
  const { callbacks, onAbort } = listener;
  callbacks.add(callback);
  return () => {
    callbacks.delete(callback);
    if (callbacks.size > 0) return;
    listeners.delete(signal);
    signal.removeEventListener('abort', onAbort);
  };
}
