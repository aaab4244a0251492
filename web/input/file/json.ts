// JSON rows and JSON Lines. They are parsed some rows at a time, so that the file is never one string.

import { InfogainError } from '../../common/errors.js';
import { quote } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import type { Bytes } from './bytes.js';
import { inUtf8 } from '../csv/encoding.js';
import { checkLimits } from '../limits.js';
import { builtSource, RowCollector } from '../rows.js';
import type { Source } from '../source.js';
import { expectedShape, RowSplitter, type Batch } from './json/row-splitter.js';
import { checkHeld, leaveOut, refuseDamaged, refuseFile } from './faults.js';

const mostText = 1 << 30;

const string = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const stringOrValue = new RegExp(String.raw`${string}|NaN|Infinity|-?\d[\d.eE+-]*`, 'g');
const stringOrKey = new RegExp(String.raw`${string}(\s*:)?`, 'g');

/** Python writes `NaN` and `Infinity`, which JSON lacks. An ID past 2^53 keeps its digits as text. */
function repaired(token: string): string {
  if (token === 'NaN') return 'null';
  if (token === 'Infinity') return '1e999';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

function parseRows(text: string, hasOddValue: boolean): Record<string, unknown>[] {
  const json = hasOddValue ? text.replace(stringOrValue, repaired) : text;
  return JSON.parse(`[${json}]`) as Record<string, unknown>[];
}

/** An object puts keys such as "2020" first, so they are read with a prefix. */
function keysInOrder(row: string): string[] {
  const prefixed = row.replace(stringOrKey, (token, colon) =>
    colon ? `"_${token.slice(1)}` : token,
  );
  return Object.keys(parseRows(prefixed, true)[0] ?? {}).map((key) => key.slice(1));
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    const message =
      "The JSON has bytes that are not valid UTF-8. Name the file's encoding in `encoding`.";
    throw new InfogainError('invalid-encoding', message, { cause });
  }
}

function addBatch(collector: RowCollector, { bytes, starts, hasOddValue }: Batch): void {
  const rowAt = (index: number): string =>
    decode(bytes.subarray(starts[index], starts[index + 1])).replace(/,$/, '');
  let rows;
  try {
    rows = parseRows(decode(bytes), hasOddValue);
  } catch (error) {
    // Again a row at a time, to say which is at fault.
    starts.forEach((_, index) => {
      try {
        parseRows(rowAt(index), true);
      } catch (cause) {
        refuseDamaged(`JSON, at row ${collector.rows + index + 1},`, cause);
      }
    });
    refuseDamaged('JSON', error);
  }
  if (collector.rows === 0 && rows[0])
    for (const key of keysInOrder(rowAt(0))) collector.column(key);
  for (const row of rows) collector.add(row);
}

async function collectRows(call: Call, bytes: Bytes, encoding?: string): Promise<RowCollector> {
  const [splitter, collector] = [new RowSplitter(), new RowCollector()];
  let size = 0;
  for await (const { parts, end, total } of inUtf8(bytes, encoding, 1 << 16)) {
    if (call.shouldYield) await call.yield();
    for (const part of parts) size += part.length;
    checkHeld('The JSON', Math.max(bytes.blob?.size ?? 0, size), mostText);
    addBatch(collector, splitter.add(parts, end === total));
    await checkLimits(call, { rows: collector.rows, columns: collector.columns.length });
    call.report({ phase: 'reading', done: end, total });
  }
  if (!splitter.isComplete)
    refuseDamaged(`JSON, at row ${collector.rows + 1},`, 'a bracket is never closed');
  return collector;
}

export async function jsonSource(call: Call, bytes: Bytes, encoding?: string): Promise<Source> {
  const { columns, rows } = await collectRows(call, bytes, encoding);
  const flat = columns.filter(({ name, cells }) => {
    if (!cells?.some((cell) => typeof cell === 'object' && cell !== null)) return true;
    // Such as { "data": [...] }, or an object of columns.
    if (rows === 1)
      refuseFile(`The JSON is one object, with its values under ${quote(name)}. ${expectedShape}`);
    leaveOut(call, name, 'nested');
    return false;
  });
  return builtSource(call, flat, rows);
}
