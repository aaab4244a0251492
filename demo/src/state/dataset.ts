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
