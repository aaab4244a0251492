// A workbook's sheet, read as its CSV is: with the same rules for titles, headers and totals.

import { InfogainError, refuseOptions } from '../../common/errors.js';
import { counted, quote, suggest } from '../../common/wording.js';
import type { Call } from '../../runtime/call.js';
import { chunkBytes } from './bytes.js';
import { openCsv, type FileOptions } from '../csv/dataset.js';
import type { CsvOptions } from '../csv/options.js';
import { delimiter } from '../csv/writing.js';
import type { Dataset } from '../dataset.js';
import { refuseDamaged } from './faults.js';
import { Sheet } from './xlsx/sheet.js';
import { openWorkbook, type SheetEntry, type Workbook } from './xlsx/workbook.js';

/** A name that no sheet has may still be a number, as it is when it comes from a command line. */
function findSheet(sheets: readonly SheetEntry[], wanted: string | number): SheetEntry {
  const fold = (name: string): string => name.normalize().trim().toLowerCase();
  const found =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => typeof wanted === 'string' && fold(name) === fold(wanted)) ??
    sheets[Number(wanted) - 1];
  if (found) return found;
  const hint = suggest(
    String(wanted),
    sheets.map(({ name }) => name),
  );
  refuseOptions(`The workbook has no sheet ${quote(wanted)}. ${hint}`);
}

async function chooseSheet(call: Call, workbook: Workbook, options: CsvOptions): Promise<Sheet> {
  const { sheets } = workbook;
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const tabs = options.sheet === undefined ? visible : [findSheet(sheets, options.sheet)];
  let narrow: Sheet | undefined;
  for (const tab of tabs) {
    const sheet = new Sheet(tab);
    await sheet.read(call, workbook);
    // A cover or a page of notes has a cell a row.
    if (sheet.fullRows > 1) return sheet;
    if (!sheet.isEmpty) narrow ??= sheet;
  }
  if (narrow) return narrow;
  const which = tabs.length === 1 ? `The sheet ${quote(tabs[0]?.name)}` : 'Every visible sheet';
  throw new InfogainError('no-rows', `${which} of the workbook is empty.`);
}

function warnAbout(call: Call, { tab, uncomputed }: Sheet, unread: readonly SheetEntry[]): void {
  const larger = unread.find(({ isHidden, entry }) => !isHidden && entry.size > 2 * tab.entry.size);
  if (larger) {
    call.warnings.push({
      code: 'larger-sheet',
      message: `The sheet ${quote(tab.name)} was read, as the first with a table, but ${quote(larger.name)} is much larger. Choose one with \`sheet\`.`,
    });
  }
  if (uncomputed > 0) {
    call.warnings.push({
      code: 'uncomputed-formulas',
      message: `The sheet ${quote(tab.name)} has ${counted(uncomputed, 'formula')} with no saved value. Such cells are taken as missing. Open the workbook in a spreadsheet program, and save it.`,
    });
  }
}

export async function sheetDataset(call: Call, blob: Blob, options: FileOptions): Promise<Dataset> {
  const { csv = {} } = options;
  const read = async (): Promise<[Uint8Array[], Dataset['origin']]> => {
    const workbook = await openWorkbook(call, blob);
    const sheet = await chooseSheet(call, workbook, csv);
    const { sheets } = workbook;
    warnAbout(
      call,
      sheet,
      csv.sheet === undefined ? sheets.slice(sheets.indexOf(sheet.tab) + 1) : [],
    );
    const names = sheets.map(({ name }) => name);
    return [await sheet.toCsv(call), { format: 'xlsx', sheets: names, sheet: sheet.tab.name }];
  };
  const [text, origin] = await read().catch((cause) =>
    refuseDamaged('Excel workbook or ZIP archive', cause),
  );
  const dataset = await openCsv(call, chunkBytes(text, true), {
    ...options,
    csv: { ...csv, delimiter },
  });
  return Object.assign(dataset, { origin });
}
