import { readCsv, type CsvOptions, type RunOptions, type Table } from 'infogain';

/** Where a table comes from. It can be read again, with other options. */
export interface Source {
  /** Its file's name. */
  name: string;
  /** False for a table that is generated, to which only `types` applies. */
  isCsv: boolean;
  /** A sample's target, which then needs no guess. */
  target?: string;
  /** Who collected a sample, or how it was made. */
  credit?: string;
  read(options: CsvOptions & RunOptions): Promise<Table>;
}

export const csvSource = (name: string, csv: Blob | string): Source => ({
  name,
  isCsv: true,
  read: (options) => readCsv(csv, options),
});
