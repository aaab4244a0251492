// Files in the formats other than CSV: those that other programs wrote, and larger ones made here.
import { readdirSync, readFileSync } from 'node:fs';
import { tableFromArrays, tableToIPC } from '@uwdata/flechette';
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { times } from './random.js';

const folder = new URL('../fixtures/formats/', import.meta.url);

/** The same table as shops.csv, in every format. */
export const shopFiles = readdirSync(folder).filter((name) => name.startsWith('shops-'));

export const savedBytes = (name) => Uint8Array.from(readFileSync(new URL(name, folder)));
export const saved = (name) => new Blob([savedBytes(name)]);

export const rowsOf = (columns) =>
  times(Object.values(columns)[0].length, (row) =>
    Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[row]])),
  );

export const jsonLinesOf = (columns) =>
  rowsOf(columns)
    .map((row) => `${JSON.stringify(row)}\n`)
    .join('');

export const arrowOf = (columns) => tableToIPC(tableFromArrays(columns), { format: 'file' });

export function parquetOf(columns, options) {
  const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
  return new Uint8Array(parquetWriteBuffer({ columnData, ...options }));
}

const links = (...targets) =>
  `<Relationships>${targets.map(([type, path]) => `<Relationship Id="${path}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${path}"/>`).join('')}</Relationships>`;

/** A workbook with these contents of `sheetData`, by the sheets' names. */
export function workbookOf(sheets, zipOptions) {
  const names = Object.keys(sheets);
  const tabs = names.map((name, i) => `<sheet name="${name}" r:id="worksheets/sheet${i}.xml"/>`);
  const parts = [
    ['_rels/.rels', links(['officeDocument', 'xl/workbook.xml'])],
    ['xl/workbook.xml', `<workbook xmlns:r="r"><sheets>${tabs.join('')}</sheets></workbook>`],
    [
      'xl/_rels/workbook.xml.rels',
      links(...names.map((_, i) => ['worksheet', `worksheets/sheet${i}.xml`])),
    ],
    ...names.map((name, i) => [
      `xl/worksheets/sheet${i}.xml`,
      `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
    ]),
  ];
  const bytesOf = (xml) => new Uint8Array(Buffer.from(xml));
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, bytesOf(xml)])), zipOptions);
}

/** The rows of a sheet with a header, for up to 26 columns. */
export function sheetOf(columns) {
  const cell = (value, column, row) =>
    `<c r="${String.fromCharCode(65 + column)}${row + 1}"${
      typeof value === 'number'
        ? `><v>${value}</v>`
        : ` t="inlineStr"><is><t>${value ?? ''}</t></is>`
    }</c>`;
  return [Object.keys(columns), ...rowsOf(columns).map(Object.values)]
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, i) => cell(value, i, row)).join('')}</row>`,
    )
    .join('');
}
