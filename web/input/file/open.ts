// A file is known by its first bytes. The reader of each format is loaded only when one comes.

import type { Call } from '../../runtime/call.js';
import type { Block, Bytes } from './bytes.js';
import { openCsv, type FileOptions } from '../csv/dataset.js';
import type { Dataset } from '../dataset.js';
import type { FileFormat } from '../types.js';

/** A compound file is Microsoft's older container. */
type Format = FileFormat | 'gzip' | 'compound';

/* eslint-disable no-control-regex */
const signatures: [RegExp, Format][] = [
  [/^\x1f\x8b/, 'gzip'],
  // Then a page's header or, if it is encrypted, a length. "PARENT" starts a CSV.
  [/^PAR[1E](?:\x15|[^]{3}\0)/, 'parquet'],
  [/^PK\x03\x04/, 'xlsx'],
  [/^\xd0\xcf\x11\xe0/, 'compound'],
  [/^(?:ARROW1\0|\xff{4})/, 'arrow'],
];
/* eslint-enable no-control-regex */

/** `[{"a"`, `{"a"` or `[[1`, but not the header `[id],[name]`. */
const jsonStart =
  /^\s*(?:(?:\[\s*)?\{\s*(?:"[^]*":|\}\s*(?:[\]{]|,\s*\{|$))|\[\s*(?:\[\s*["\d-]|\]\s*$))/;

function formatOf({ parts }: Block, encoding: string | undefined): Format {
  const top = new Uint8Array(1024);
  let size = 0;
  for (const part of parts) {
    const some = part.subarray(0, top.length - size);
    top.set(some, size);
    size += some.length;
  }
  const bytes = String.fromCharCode(...top.subarray(0, Math.min(size, 8)));
  const text = new TextDecoder(encoding).decode(top.subarray(0, size));
  const [, format] = signatures.find(([signature]) => signature.test(bytes)) ?? [];
  return format ?? (jsonStart.test(text) ? 'json' : 'csv');
}

/** Reads the first block, which is the same whatever the size of the others, and keeps it. */
async function peek(bytes: Bytes): Promise<[Block, Bytes]> {
  let first!: Block;
  for await (first of bytes.blocks(1 << 17)) break;
  async function* blocks(largest: number): AsyncIterable<Block> {
    yield first;
    if (first.end === first.total) return;
    let count = 0;
    for await (const block of bytes.blocks(largest)) if (count++ > 0) yield block;
  }
  return [first, { ...bytes, blocks }];
}

export async function openFile(call: Call, source: Bytes, options: FileOptions): Promise<Dataset> {
  const identify = async (unknown: Bytes): Promise<[Format, Bytes]> => {
    const [first, bytes] = await peek(unknown);
    return [formatOf(first, options.csv?.encoding), bytes];
  };
  let [format, bytes]: [Format, Bytes] = source.isText ? ['csv', source] : await identify(source);
  if (format === 'gzip')
    [format, bytes] = await identify((await import('./gzip.js')).gunzipped(call, bytes));
  // The CSV reader names what it cannot read, such as an archive within an archive.
  if (format === 'csv' || format === 'gzip')
    return Object.assign(await openCsv(call, bytes, options), {
      origin: { format: 'csv' } as const,
    });
  return (await import('./formats.js')).openFormat(call, format, bytes, options);
}
