import { InfogainError } from '../../common/errors.js';
import { quote } from '../../common/wording.js';
import type { Block, Bytes } from '../file/bytes.js';

/** The line of the first character that could not be decoded. */
async function lineOfBadBytes(bytes: Bytes, encoding: string, largest: number): Promise<number> {
  const decoder = new TextDecoder(encoding);
  let line = 1;
  let endedInReturn = false;
  for await (const { parts } of bytes.blocks(largest)) {
    const text = parts.map((part) => decoder.decode(part, { stream: true })).join('');
    const [good = ''] = text.split('\ufffd', 1);
    line += (good.match(/\r\n?|\n/g)?.length ?? 0) - Number(endedInReturn && good[0] === '\n');
    if (good.length < text.length) break;
    endedInReturn = good.endsWith('\r');
  }
  return line;
}

/** The source's blocks in UTF-8. */
export async function* inUtf8(
  bytes: Bytes,
  encoding: string | undefined,
  largest: number,
): AsyncIterable<Block> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  // The engine checks UTF-8 itself, on its threads.
  if (bytes.isText || decoder.encoding === 'utf-8') {
    yield* bytes.blocks(largest);
    return;
  }

  const encoder = new TextEncoder();
  const size = Math.min(largest, 1 << 19);
  for await (const { parts, end, total } of bytes.blocks(size)) {
    let text: string;
    try {
      text = parts.map((part) => decoder.decode(part, { stream: true })).join('');
      if (end === total) text += decoder.decode();
    } catch (cause) {
      const line = await lineOfBadBytes(bytes, decoder.encoding, size);
      const message = `Line ${line} has bytes that are not valid ${quote(encoding)}. Name the file's own encoding in \`encoding\`.`;
      throw new InfogainError('invalid-encoding', message, { line, cause });
    }
    yield { parts: [encoder.encode(text)], end, total };
  }
}
