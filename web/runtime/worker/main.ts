// The script of the engine's worker. Emscripten runs it on each of the engine's threads as well.

import './scope.js';
import { mostMemory, type ToWorker } from '../protocol.js';
import { loadModule, reserveSharedMemory } from './module.js';
import type { Post } from './running-request.js';
import { Scheduler } from './scheduler.js';

const post: Post = (message, transfer = []) => self.postMessage(message, { transfer });

let scheduler: Scheduler | undefined;
const early: ToWorker[] = [];

async function start(wasm: string, sharesMemory: boolean): Promise<void> {
  const shared = sharesMemory ? reserveSharedMemory() : undefined;
  const limit = sharesMemory ? (shared?.limit ?? 0) : mostMemory;
  post({ type: 'memory', limit });
  if (limit === 0) return;
  scheduler = new Scheduler(await loadModule(wasm, shared?.memory), post, limit);
  early.splice(0).forEach(receive);
}

function receive(message: ToWorker): void {
  if (message.type === 'start') {
    start(message.wasm, message.sharesMemory).catch((error: unknown) =>
      post({ type: 'crash', cause: String(error) }),
    );
  } else if (!scheduler) {
    early.push(message);
  } else if (message.type === 'request') {
    scheduler.add(message);
  } else {
    scheduler.close(message.session);
  }
}

// Anything thrown from here on, such as a trap, reaches the caller as the worker's error event.
if (!self.name.startsWith('em-pthread')) {
  self.onmessage = ({ data }: MessageEvent<ToWorker>): void => receive(data);
  self.onmessageerror = (): void => post({ type: 'crash', cause: 'a request could not be read' });
}
