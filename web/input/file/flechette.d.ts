// The two halves of flechette's `tableFromIPC`, whose types its package keeps elsewhere.

declare module '@uwdata/flechette/src/decode/decode-ipc.js' {
  export function decodeIPC(bytes: Uint8Array): { dictsBeforeRecord?: number[] };
}

declare module '@uwdata/flechette/src/decode/table-from-ipc.js' {
  import type { Table } from '@uwdata/flechette';

  export function createTable(messages: object): Table;
}
