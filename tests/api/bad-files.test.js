import { gzipSync } from 'node:zlib';
import { InfogainError, readCsv } from 'infogain';
import { read } from '../support/csv.js';
import { saved, savedBytes, shopFiles, workbookOf } from '../support/files.js';
import { seeded, times } from '../support/random.js';
import { failureOf } from '../support/tables.js';

const cutShort = (name) => savedBytes(name).subarray(0, -200);
const latin = (text) => Buffer.from(text, 'latin1');

function changed(bytes, change) {
  const copy = Buffer.from(bytes);
  change(copy);
  return copy;
}

/** A workbook whose last entry in the directory, its sheet, has a field changed. */
const withSheetField = (place, value) =>
  changed(workbookOf({ Data: '<row><c><v>1</v></c></row>' }), (bytes) =>
    bytes.writeUInt32LE(value, bytes.lastIndexOf(latin('PK\x01\x02')) + place),
  );

test.each([
  ['gzip, cut short', cutShort('shops-pandas.csv.gz'), /gzip file is damaged/],
  [
    'gzip, with a wrong sum',
    changed(gzipSync('a\n1'), (bytes) => bytes[bytes.length - 8]++),
    /gzip file is damaged/,
  ],
  ['gzipped tar', gzipSync(`${'a'.padEnd(257, '\0')}ustar`.padEnd(512, '\0')), /tar archive/],
  ['Parquet, cut short', cutShort('shops-pandas.parquet'), /Parquet file is damaged/],
  ['encrypted Parquet', latin('PARE\x20\0\0\0secret\x06\0\0\0PARE'), /Parquet file is encrypted/],
  ['an Arrow file, cut short', cutShort('shops-pandas-lz4.feather'), /Arrow file is damaged/],
  ['an Arrow stream, cut short', cutShort('shops-polars.arrows'), /Arrow file is damaged/],
  ['xlsx, cut short', cutShort('shops-pandas.xlsx'), /workbook or ZIP archive is damaged/],
  ['xlsx, with a wrong sum', withSheetField(16, 1), /workbook or ZIP archive is damaged/],
  ['xlsx, with a size that is too small', withSheetField(24, 9), /is damaged/],
  ['an encrypted ZIP', withSheetField(8, 0x80001), /is encrypted/],
  ['xlsx, with broken XML', workbookOf({ Data: '<row><c>' }), /is damaged/],
  [
    'xlsx, with an endless cell',
    workbookOf({ Data: `<v>${'1'.repeat(2e6)}</v>` }),
    /cell is too long/,
  ],
  ['xls, or xlsx with a password', saved('refused.xls'), /\.xls\b.*encrypted with a password/],
  ['ods', saved('refused.ods'), /OpenDocument/],
  ['a zipped CSV', saved('refused.zip'), /ZIP archive that holds "table.csv"/],
  ['JSON, cut short', latin('[{"a":1},{"a":2}'), /JSON, at row 3, is damaged/],
  ['JSON Lines with a bad row', latin('{"a":1}\n{"a":two}\n'), /JSON, at row 2, is damaged/],
  ['JSON of columns', latin('{"a":[1,2],"b":[3,4]}'), /one object.*orient='records'/],
  ['JSON of arrays', latin('[[1,2],[3,4]]'), /"\[" where a row should be/],
])('%s is refused by name', async (_, source, message) => {
  const error = await failureOf(readCsv(source));
  expect([error.code, error.message]).toEqual(['invalid-csv', expect.stringMatching(message)]);
  expect((await read('a\n1')).columns).toEqual([[1]]);
});

test('an empty array has no rows', async () => {
  expect((await failureOf(readCsv(latin('[]')))).code).toBe('no-rows');
});

describe('a file that expands past the limit is refused', () => {
  const refusal = { code: 'limit', message: expect.stringMatching(/250 times its size/) };

  test('a workbook, by the size that it declares', async () => {
    await expect(readCsv(withSheetField(24, 4e9))).rejects.toMatchObject(refusal);
  });

  test('an Arrow file, by the size that a buffer declares', async () => {
    const bytes = changed(savedBytes('shops-polars-zstd.arrow'), (copy) =>
      copy.writeBigInt64LE(2n ** 31n, copy.indexOf(latin('\x28\xb5\x2f\xfd')) - 8),
    );
    await expect(readCsv(bytes)).rejects.toMatchObject(refusal);
  });

  test('gzip, long before its end', async () => {
    const member = gzipSync(`${'x'.repeat(4095)}\n`.repeat(4096));
    let share = 0;
    const onProgress = ({ done, total }) => (share = done / total);
    const reading = readCsv(new Blob(times(500, () => member)), { onProgress });
    await expect(reading).rejects.toMatchObject(refusal);
    expect(share).toBeLessThan(0.05);
  });
});

test.each(shopFiles)(
  '%s with bytes changed at random is read, or refused clearly',
  async (name) => {
    const [random, whole] = [seeded(3), savedBytes(name)];
    for (let trial = 0; trial < 15; trial++) {
      const bytes = changed(whole, (copy) =>
        times(
          1 + random.below(4),
          () => (copy[8 + random.below(copy.length - 8)] = random.below(256)),
        ),
      );
      const outcome = await readCsv(bytes).then(
        (table) => table.dispose(),
        (error) => error,
      );
      if (outcome === undefined) continue;
      expect(outcome).toBeInstanceOf(InfogainError);
      expect(['internal', 'engine-failed']).not.toContain(outcome.code);
    }
  },
);
