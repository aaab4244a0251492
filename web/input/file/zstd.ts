import { decompress } from 'fzstd';

/** Unpacks into the room that the file declared, so it cannot make more. */
export function unpackZstd(packed: Uint8Array, into: Uint8Array): Uint8Array {
  // fzstd tests `into == 1`, which would turn every byte of it into text.
  const room = Object.assign(into.subarray(), { valueOf: () => 0 });
  decompress(packed, room);
  return into;
}
