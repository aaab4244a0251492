import { decompressBlock } from 'lz4js';

const flags = { contentSize: 8, blockChecksums: 16 };
const isStored = 2 ** 31;

/**
 * Unpacks an LZ4 frame. lz4js's own loop over the blocks does not check their sizes, and so runs
 * for many seconds on a damaged one.
 */
export function unpackLz4Frame(frame: Uint8Array, into: Uint8Array): void {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const has = (flag: number): boolean => (view.getUint8(4) & flag) !== 0;
  let [at, written] = [has(flags.contentSize) ? 15 : 7, 0];
  for (let header; (header = view.getUint32(at, true)) !== 0;) {
    const block = frame.subarray(at + 4, (at += 4 + (header % isStored)));
    if (at > frame.length) throw new Error('a block runs past its buffer');
    if (header >= isStored) {
      into.set(block, written);
      written += block.length;
    } else {
      written = decompressBlock(block, into, 0, block.length, written);
    }
    if (has(flags.blockChecksums)) at += 4;
  }
  if (written !== into.length) throw new Error('a buffer has the wrong size');
}
