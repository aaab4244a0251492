import { readCsv, type CsvOptions, type RunOptions, type Table } from 'infogain';

/** The settings that name columns or classes, and so belong to one table. */
export interface Choices {
  target: string;
  isTargetGuessed: boolean;
  positive?: string;
  groups?: string | false;
  excluded: ReadonlySet<string>;
}

/** Where a table comes from. It can be read again, with other options. */
export interface Source {
  /** Its file's name. */
  name: string;
  /** Text is no file on the user's disk. A generated table has neither, and takes only `types`. */
  content?: Blob | string;
  /** What it opens with. */
  preset?: Partial<Choices>;
  /** Only a sample has it: who collected it, or how it was made. */
  credit?: string;
  read(options: CsvOptions & RunOptions): Promise<Table>;
}

export const fileSource = (name: string, content: Blob | string): Source => ({
  name,
  content,
  read: (options) => readCsv(content, options),
});

export const isSample = ({ credit }: Source): boolean => credit !== undefined;
