import { builtIn } from './node.js';

let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** Calls back once the event loop has had a turn, without the delay of a timer. */
export function nextTurn(callback: () => void): void {
  const timers = builtIn('node:timers');
  if (timers) return timers.setImmediate(callback);
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = (): void => waiting.shift()?.();
  }
  waiting.push(callback);
  channel.port2.postMessage(null);
}
