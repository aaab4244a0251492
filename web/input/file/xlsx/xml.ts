import { decode, Parser } from 'saxen';
import type { Call } from '../../../runtime/call.js';
import type { ZipEntry } from './zip.js';

/** Values are as they are written: see `unescaped`. */
export type Attributes = Partial<Record<string, string>>;

/** Names come without their prefixes. */
export interface XmlListener {
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what stood in the element, if it has no children. */
  close?(name: string, text: string): void;
  onProgress?(bytes: number): void;
}

/** Far more than any workbook has. The parser's time or memory would grow fast beyond them. */
const [longestToken, deepest] = [1 << 20, 100];

/** Undoes XML's escapes, and a workbook's own such as `_x000D_`. */
export function unescaped(text: string): string {
  // saxen cuts a character past U+FFFF, such as &#128512;, to 16 bits.
  return text.replace(
    /&#(x?)([\da-fA-F]+);|&\w+;|_x([\da-fA-F]{4})_/g,
    (all, hex, code?: string, unit?: string) => {
      if (unit) return String.fromCharCode(parseInt(unit, 16));
      return code ? String.fromCodePoint(parseInt(code, hex ? 16 : 10)) : decode(all);
    },
  );
}

const localName = (name: string): string =>
  name.length < 3 ? name : name.slice(name.indexOf(':') + 1);

export async function readXml(call: Call, entry: ZipEntry, listener: XmlListener): Promise<void> {
  const [parser, decoder] = [new Parser(), new TextDecoder('utf-8', { fatal: true })];
  let [text, depth, bytes, lastTagAt] = ['', 0, 0, 0];
  parser.on('openTag', (name, attributes) => {
    if (++depth > deepest) throw new Error('its XML is nested too deeply');
    [text, lastTagAt] = ['', bytes];
    listener.open(localName(name), attributes);
  });
  parser.on('text', (more) => void (text += more));
  parser.on('cdata', (more) => void (text += more.replaceAll('&', '&amp;')));
  parser.on('closeTag', (name) => {
    depth--;
    listener.close?.(localName(name), text);
  });

  for await (const chunk of entry.chunks()) {
    await call.inSlices(chunk.length, 1 << 16, (begin, end) => {
      if ((bytes += end - begin) - lastTagAt > longestToken) throw new Error('a cell is too long');
      parser.write(decoder.decode(chunk.subarray(begin, end), { stream: true }));
    });
    listener.onProgress?.(bytes);
  }
  parser.end();
}
