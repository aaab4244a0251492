import { quote } from '../../../common/wording.js';
import { refuseFile } from '../faults.js';

export const expectedShape =
  'It must be an array of objects, or an object a line, with one object for each row. ' +
  "pandas writes that with `orient='records'`.";

const longestRow = 64 << 20;

const space = 0x20;
const quoteMark = 0x22;
const comma = 0x2c;
const colon = 0x3a;
const backslash = 0x5c;
const openBrace = 0x7b;
const closeBrace = 0x7d;

/** Some whole rows. */
export interface Batch {
  /** The rows with commas between them. */
  bytes: Uint8Array;
  /** Where each starts. */
  starts: number[];
  /** A value may be `NaN`, `Infinity`, or a whole number too long for a double. */
  hasOddValue: boolean;
}

const isDigit = (byte = 0): boolean => byte >= 0x30 && byte <= 0x39;

function isOddValue(bytes: Uint8Array, at: number): boolean {
  while ((bytes[at] as number) <= space || bytes[at] === 0x2d) at++;
  if (bytes[at] === 0x4e || bytes[at] === 0x49) return true;
  if (at + 15 >= bytes.length || !isDigit(bytes[at + 15])) return false;
  let end = at;
  while (isDigit(bytes[end])) end++;
  return end - at > 15;
}

/** Finds the outermost objects in UTF-8 that comes in pieces, in an array or not. */
export class RowSplitter {
  /** What has come of a row that is still open. */
  #unfinished: Uint8Array = new Uint8Array(0);
  /** Parts wait until they double it, so that a long row is not scanned again and again. */
  #waiting: Uint8Array[] = [];
  #array: 'open' | 'closed' | undefined;

  get isComplete(): boolean {
    return this.#unfinished.length === 0 && this.#array !== 'open';
  }

  /** The rows that end in these parts. */
  add(parts: readonly Uint8Array[], isLast: boolean): Batch {
    this.#waiting = [...this.#waiting, ...parts];
    const added = this.#waiting.reduce((sum, { length }) => sum + length, 0);
    if (added < this.#unfinished.length && !isLast) return this.#scan(new Uint8Array(0));
    const bytes = new Uint8Array(this.#unfinished.length + added);
    let at = 0;
    for (const part of [this.#unfinished, ...this.#waiting.splice(0)]) {
      bytes.set(part, at);
      at += part.length;
    }
    this.#unfinished = bytes.subarray(0, 0);
    return this.#scan(bytes);
  }

  /** What stands between two rows is overwritten with spaces and one comma. */
  #scan(bytes: Uint8Array): Batch {
    const { length } = bytes;
    const starts: number[] = [];
    let depth = 0;
    let end = 0;
    let hasOddValue = false;
    for (let at = 0; at < length; at++) {
      const byte = bytes[at] as number;
      if (byte === openBrace) {
        if (depth++ === 0) starts.push(at);
      } else if (depth === 0) {
        this.#checkBetweenRows(byte);
        bytes[at] = space;
      } else if (byte === quoteMark) {
        for (at++; at < length; at++) {
          const inner = bytes[at];
          if (inner === quoteMark) break;
          if (inner === backslash) at++;
        }
      } else if (byte === colon) {
        hasOddValue ||= at + 1 < length && bytes[at + 1] !== quoteMark && isOddValue(bytes, at + 1);
      } else if (byte === closeBrace && --depth === 0) {
        end = at + 1;
      }
    }
    if (depth > 0) this.#unfinished = bytes.subarray(starts.pop());
    if (this.#unfinished.length > longestRow)
      refuseFile(`The JSON has an object of over ${longestRow >> 20} MB. ${expectedShape}`);
    for (const start of starts.slice(1)) if (bytes[start - 1] === space) bytes[start - 1] = comma;
    return { bytes: bytes.subarray(0, end), starts, hasOddValue };
  }

  #checkBetweenRows(byte: number): void {
    const isOrderMark = byte === 0xef || byte === 0xbb || byte === 0xbf;
    if (byte <= space || byte === comma || isOrderMark) return;
    const character = String.fromCharCode(byte);
    if (character === '[' && this.#array !== 'open') this.#array = 'open';
    else if (character === ']' && this.#array === 'open') this.#array = 'closed';
    else refuseFile(`The JSON has ${quote(character)} where a row should be. ${expectedShape}`);
  }
}
