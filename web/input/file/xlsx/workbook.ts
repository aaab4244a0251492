// The parts of a workbook that its sheets share.

import { quote } from '../../../common/wording.js';
import type { Call } from '../../../runtime/call.js';
import { checkHeld, refuseFile } from '../faults.js';
import { builtInFormat, writerFor, type NumberWriter } from './cells.js';
import { readXml, unescaped, type Attributes } from './xml.js';
import { zipEntries, type ZipEntry } from './zip.js';

export interface SheetEntry {
  name: string;
  isHidden: boolean;
  entry: ZipEntry;
}

export interface Workbook {
  /** In the order of their tabs, without those that are only a chart. */
  sheets: SheetEntry[];
  /** The texts that cells refer to by their places. */
  strings: string[];
  /** One for each style of cell. */
  writers: NumberWriter[];
}

/** The most characters in a sheet, or in the texts of a workbook. */
export const mostText = 512 << 20;

/** Joins the runs of a text, without the readings that Japanese text has above it. */
export class RichText {
  #text = '';
  #inReading = false;

  open(name: string): void {
    if (name === 'rPh') this.#inReading = true;
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.#inReading = false;
    else if (name === 't' && !this.#inReading) this.#text += unescaped(text);
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

function refuseArchive(entries: Map<string, ZipEntry>): never {
  const [first = ''] = entries.keys();
  const save = 'Save it as .xlsx or CSV, and read that.';
  if (entries.has('xl/workbook.bin'))
    refuseFile(`This is a binary Excel workbook (.xlsb). ${save}`);
  if (entries.has('content.xml')) refuseFile(`This is an OpenDocument file, such as .ods. ${save}`);
  refuseFile(
    `This is a ZIP archive that holds ${quote(first)}, and not an Excel workbook. Unpack it, and read the table in it.`,
  );
}

/** The attributes of each element that has one of these names, in the order of the names. */
async function elementsOf(
  call: Call,
  entry: ZipEntry | undefined,
  ...names: string[]
): Promise<Attributes[][]> {
  const found = names.map((): Attributes[] => []);
  if (entry)
    await readXml(call, entry, { open: (name, all) => found[names.indexOf(name)]?.push(all()) });
  return found;
}

async function readStrings(call: Call, entry: ZipEntry | undefined): Promise<string[]> {
  const [strings, text] = [[] as string[], new RichText()];
  if (!entry) return strings;
  checkHeld("The workbook's text", entry.size, mostText);
  await readXml(call, entry, {
    open: (name) => text.open(name),
    close: (name, inside) => (name === 'si' ? strings.push(text.take()) : text.close(name, inside)),
  });
  return strings;
}

async function readWriters(
  call: Call,
  entry: ZipEntry | undefined,
  from1904: boolean,
): Promise<NumberWriter[]> {
  const formats = new Map<string | undefined, string>();
  const writers: NumberWriter[] = [];
  let list = '';
  const open = (name: string, attributes: () => Attributes): void => {
    if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
    const { numFmtId: id, formatCode = '' } = attributes();
    if (name === 'numFmt' && list === 'numFmts') formats.set(id, unescaped(formatCode));
    if (name === 'xf' && list === 'cellXfs')
      writers.push(writerFor(formats.get(id) ?? builtInFormat(Number(id)), from1904));
  };
  if (entry) await readXml(call, entry, { open });
  return writers;
}

export async function openWorkbook(call: Call, blob: Blob): Promise<Workbook> {
  const entries = await zipEntries(blob);
  /** The parts that a part refers to. Their types end in a word such as "worksheet". */
  const partsOf = async (path: string): Promise<{ id?: string; type?: string; path: string }[]> => {
    const list = entries.get(path.replace(/[^/]*$/, '_rels/$&.rels'));
    const [links = []] = await elementsOf(call, list, 'Relationship');
    return links.map(({ Id, Type = '', Target = '' }) => ({
      id: Id,
      type: Type.split('/').at(-1),
      path: (Target.startsWith('/')
        ? Target.slice(1)
        : path.replace(/[^/]*$/, '') + Target
      ).toLowerCase(),
    }));
  };

  const main = (await partsOf('')).find(({ type }) => type === 'officeDocument')?.path ?? '';
  if (!main.endsWith('.xml')) refuseArchive(entries);
  const [tabs = [], [settings] = []] = await elementsOf(
    call,
    entries.get(main),
    'sheet',
    'workbookPr',
  );
  const parts = await partsOf(main);
  const partOfType = (type: string): ZipEntry | undefined =>
    entries.get(parts.find((part) => part.type === type)?.path ?? '');
  const partsById = new Map(parts.map((part) => [part.id, part]));

  const sheets = tabs.flatMap((tab) => {
    const name = unescaped(tab.name ?? '');
    const part = partsById.get(tab[Object.keys(tab).find((key) => key.endsWith(':id')) ?? '']);
    if (part?.type !== 'worksheet') return [];
    const entry = entries.get(part.path);
    if (!entry) throw new Error(`the sheet ${quote(name)} is missing`);
    return [{ name, isHidden: (tab.state ?? 'visible') !== 'visible', entry }];
  });
  if (sheets.length === 0) refuseArchive(entries);
  const from1904 = settings?.date1904 === '1' || settings?.date1904 === 'true';
  return {
    sheets,
    strings: await readStrings(call, partOfType('sharedStrings')),
    writers: await readWriters(call, partOfType('styles'), from1904),
  };
}
