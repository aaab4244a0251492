// Bundled in place of flechette's src/util/read.js. That trusts the length of every list in a
// file's metadata, so one changed byte can make it fill the heap, which ends the process.
import * as unchecked from '@uwdata/flechette/src/util/read.js';

export * from '@uwdata/flechette/src/util/read.js';

const { readInt32, readInt64 } = unchecked;

export function readVector(bytes, offset, stride, readItem) {
  const start = offset + readInt32(bytes, offset);
  if (offset && start + stride * readInt32(bytes, start) > bytes.length)
    throw new Error('a list runs past its end');
  const items = unchecked.readVector(bytes, offset, stride, readItem);
  // The one list of plain numbers counts the buffers of each column of views.
  if (readItem === readInt64 && items.some((count) => count > bytes.length))
    throw new Error('a column has more buffers than the file');
  return items;
}
