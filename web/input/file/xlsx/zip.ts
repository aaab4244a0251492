// The entries of a ZIP archive, as streams. The platform inflates them and checks their sums.

import { blobBytes, bytesOfBlob } from '../bytes.js';
import { checkExpansion, refuseFile } from '../faults.js';
import { gunzip } from '../gzip.js';
import { partOf } from '../slices.js';

export interface ZipEntry {
  /** Its size when unpacked. */
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
}

/** The fields of an entry in the central directory. */
interface Header {
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

const signatures = { entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
/** A field that has this value is given in 64 bits elsewhere. */
const inZip64 = 0xffffffff;
const methods = { stored: 0, deflated: 8 };
const gzipHeader = [0x1f, 0x8b, methods.deflated, 0, 0, 0, 0, 0, 0, 0];

const viewOf = async (blob: Blob, begin: number, size: number): Promise<DataView> =>
  new DataView((await bytesOfBlob(partOf(blob, begin, size))).buffer);

const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

async function readDirectory(blob: Blob): Promise<DataView> {
  // The last record ends in a comment of up to 64 kB.
  const tailSize = Math.min(blob.size, 66_000);
  const tail = await viewOf(blob, blob.size - tailSize, tailSize);
  let at = tail.byteLength - 22;
  while (at >= 0 && tail.getUint32(at, true) !== signatures.end) at--;
  if (at < 0) throw new Error('it has no list of contents');
  if (at < 20 || tail.getUint32(at - 20, true) !== signatures.zip64Locator)
    return viewOf(blob, tail.getUint32(at + 16, true), tail.getUint32(at + 12, true));
  const end = await viewOf(blob, uint64(tail, at - 12), 56);
  return viewOf(blob, uint64(end, 48), uint64(end, 40));
}

function readHeader(view: DataView, at: number, extras: number, end: number): Header {
  while (extras < end && view.getUint16(extras, true) !== 1)
    extras += 4 + view.getUint16(extras + 2, true);
  let wide = extras - 4;
  const field = (place: number): number => {
    const value = view.getUint32(at + place, true);
    return value === inZip64 ? uint64(view, (wide += 8)) : value;
  };
  return {
    flags: view.getUint16(at + 8, true),
    method: view.getUint16(at + 10, true),
    crc: view.getUint32(at + 16, true),
    size: field(24),
    packedSize: field(20),
    offset: field(42),
  };
}

async function* unpack(blob: Blob, header: Header): AsyncIterable<Uint8Array> {
  const { flags, method, crc, size, packedSize, offset } = header;
  if (flags & 1) refuseFile('The ZIP archive is encrypted. Unpack it, and read the table in it.');
  if (method !== methods.stored && method !== methods.deflated)
    refuseFile('The workbook has a compression that cannot be read. Open it and save it again.');
  checkExpansion('workbook', packedSize, size);
  const local = await viewOf(blob, offset, 30);
  const begin = offset + 30 + local.getUint16(26, true) + local.getUint16(28, true);

  async function* packed(): AsyncIterable<Uint8Array> {
    const bytes = blobBytes(partOf(blob, begin, packedSize));
    for await (const { parts } of bytes.blocks(1 << 18)) yield* parts;
  }
  // Framed as gzip, whose trailer has the same checksum and size.
  async function* framed(): AsyncIterable<Uint8Array> {
    yield Uint8Array.from(gzipHeader);
    yield* packed();
    yield new Uint8Array(Uint32Array.of(crc, size).buffer);
  }
  let unpacked = 0;
  for await (const chunk of method === methods.stored ? packed() : gunzip(framed())) {
    if ((unpacked += chunk.length) > size) throw new Error('a part is larger than it says');
    yield chunk;
  }
}

/** The entries by their paths, in lower case. */
export async function zipEntries(blob: Blob): Promise<Map<string, ZipEntry>> {
  const view = await readDirectory(blob);
  const decoder = new TextDecoder();
  const entries = new Map<string, ZipEntry>();
  for (let at = 0; at < view.byteLength && view.getUint32(at, true) === signatures.entry;) {
    const extras = at + 46 + view.getUint16(at + 28, true);
    const comment = extras + view.getUint16(at + 30, true);
    const path = decoder.decode(new Uint8Array(view.buffer).subarray(at + 46, extras));
    const header = readHeader(view, at, extras, comment);
    entries.set(path.toLowerCase().replaceAll('\\', '/'), {
      size: header.size,
      chunks: () => unpack(blob, header),
    });
    at = comment + view.getUint16(at + 32, true);
  }
  return entries;
}
