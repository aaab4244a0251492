import type { ErrorCode, Warning } from '../common/errors.js';
import type { Operation } from './operations.js';

/** The bytes that WebAssembly can address. */
export const mostMemory = 2 ** 32;

/** How far a call has come. A call has several phases, each with its own count. */
export interface Progress {
  phase: string;
  done: number;
  total: number;
}

export type Step = [operation: Operation, request: unknown];

/** Steps to run in order, in a session. */
export interface Request {
  type: 'request';
  id: number;
  session: number;
  threads: number;
  steps: Step[];
  /** It may run beside the session's other concurrent requests. All else waits its turn. */
  concurrent: boolean;
  reportProgress: boolean;
  /** Memory that came with the request, and goes back with the reply to be used again. */
  lent: ArrayBuffer[];
}

export type ToWorker =
  | { type: 'start'; wasm: string; sharesMemory: boolean }
  | Request
  /** Stops the session's work and frees all it holds. */
  | { type: 'close'; session: number };

export interface Reply {
  type: 'reply';
  id: number;
  /** One a step. */
  results: unknown[];
  warnings: Warning[];
  error?: Warning & { code: ErrorCode };
  lent: ArrayBuffer[];
}

export type FromWorker =
  /** The answer to `start`: the bytes that it may use, or 0 if it was refused shared memory. */
  | { type: 'memory'; limit: number }
  | Reply
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'crash'; cause: string };
