import { gzipSync } from 'node:zlib';
import { tableFromIPC } from '@uwdata/flechette';
import { parquetRead } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { rankFeatures, readCsv } from 'infogain';
import { readSheet } from 'read-excel-file/node';
import {
  arrowOf,
  jsonLinesOf,
  parquetOf,
  rowsOf,
  sheetOf,
  workbookOf,
} from '../../tests/support/files.js';
import { csvShapes, makeCsv } from '../lib/csv-files.js';
import { race } from '../lib/timing.js';

/** The table of a CSV of this size: as that file, and as columns. */
async function tableOf(shape, bytes) {
  const { header, body } = makeCsv(csvShapes[shape], bytes);
  const csv = Buffer.concat([header, body]);
  const table = await readCsv(csv);
  const columns = await table.toColumns();
  table.dispose();
  // Not every format has dates, or NaN.
  const plain = (cell) => cell?.toISOString?.().slice(0, 10) ?? (Number.isNaN(cell) ? null : cell);
  for (const [name, cells] of Object.entries(columns))
    if (Array.isArray(cells) || cells.includes(NaN)) columns[name] = Array.from(cells, plain);
  return { csv, columns };
}

const lines = (text) => text.split('\n').filter(Boolean);

/**
 * Each writes a table, and names the library's own reading of it. That gives the data to rank if
 * it is a form of data, and otherwise the table is ranked as it was written.
 */
const formats = {
  'gzipped CSV': {
    write: ({ csv }) => gzipSync(csv),
    library: '`DecompressionStream`',
    read: (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream('gzip'))).blob(),
  },
  Parquet: {
    write: ({ columns }) => parquetOf(columns, { rowGroupSize: 100_000 }),
    library: 'hyparquet',
    async read(blob, { columns }) {
      await parquetRead({ file: await blob.arrayBuffer(), compressors, onChunk: () => undefined });
      return columns;
    },
  },
  'Arrow IPC': {
    write: ({ columns }) => arrowOf(columns),
    library: 'flechette',
    read: async (blob) => tableFromIPC(await blob.arrayBuffer()),
  },
  'JSON rows': {
    write: ({ columns }) => JSON.stringify(rowsOf(columns)),
    library: '`JSON.parse`',
    read: async (blob) => JSON.parse(await blob.text()),
  },
  'JSON Lines': {
    write: ({ columns }) => jsonLinesOf(columns),
    library: '`JSON.parse`',
    read: async (blob) => lines(await blob.text()).map((line) => JSON.parse(line)),
  },
  xlsx: {
    csvBytes: 2e6,
    write: ({ columns }) => workbookOf({ Data: sheetOf(columns) }),
    library: 'read-excel-file',
    async read(blob, { columns }) {
      await readSheet(Buffer.from(await blob.arrayBuffer()));
      return columns;
    },
  },
};

export default async function* () {
  for (const shape of ['numeric', 'mixed']) {
    const large = await tableOf(shape, 10e6);
    for (const [name, { csvBytes, write, library, read }] of Object.entries(formats)) {
      const table = csvBytes ? await tableOf(shape, csvBytes) : large;
      const blob = new Blob([write(table)]);
      const rank = (data, threads) => rankFeatures(data, { target: 'y', threads });
      yield {
        work: `${name} to a ranking, ${shape}`,
        against: `${library}, then the ranking`,
        times: await race({
          peer: async () => rank(await read(blob, table), 1),
          peerOnTwo: async () => rank(await read(blob, table), 2),
          one: () => rank(blob, 1),
          two: () => rank(blob, 2),
        }),
        targets: [1 / 1.3, 1 / 1.3],
      };
    }
  }
}
