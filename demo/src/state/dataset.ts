import { signal } from '@preact/signals';
import type { CsvOptions, Table } from 'infogain';
import type { Source } from './source.js';

/** A source, and the options to read it with. */
export interface Reading {
  source: Source;
  options: CsvOptions;
}

export interface Dataset extends Reading {
  table: Table;
}

/** The table on the page. */
export const dataset = signal<Dataset>();

const uses = new WeakMap<Table, Promise<unknown>>();

/** Keeps a table until `work` has settled, though another may take its place on the page. */
export function holding<Result>(table: Table, work: Promise<Result>): Promise<Result> {
  uses.set(table, Promise.allSettled([uses.get(table), work]));
  return work;
}

export function release(table: Table): void {
  void Promise.resolve(uses.get(table)).then(() => table.dispose());
}
