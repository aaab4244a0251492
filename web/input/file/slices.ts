import { InfogainError } from '../../common/errors.js';
import { builtIn } from '../../runtime/node.js';
import { nodeBlobLimit } from './bytes.js';

/** A part of a file, at a place that the file itself gave. Node ends the process for a bad one. */
export function partOf(blob: Blob, begin: number, size: number): Blob {
  const end = begin + size;
  if (!(begin >= 0 && size >= 0 && end <= blob.size)) throw new Error('a part lies outside it');
  if (end >= nodeBlobLimit && builtIn('node:os')) {
    const message =
      'In Node, a Parquet file or a workbook can be 4 GB at most. Split it, or save it as CSV.';
    throw new InfogainError('limit', message);
  }
  return blob.slice(Math.floor(begin), Math.floor(end));
}
