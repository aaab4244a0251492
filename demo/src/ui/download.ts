import { dataset } from '../state/dataset.js';

const types: Record<string, string> = {
  csv: 'text/csv',
  html: 'text/html',
  json: 'application/json',
  mjs: 'text/javascript',
  sql: 'application/sql',
  svg: 'image/svg+xml',
};

/** The table on the page: `iris` for `iris.csv`. */
export const tableName = (): string =>
  dataset.value?.source.name.replace(/(?!^)\.\w+(\.gz)?$/, '') ?? '';

/** `iris-ranking.csv` for `ranking.csv`. */
export const fileName = (ending: string): string => `${tableName()}-${ending}`;

export function download(name: string, parts: BlobPart[]): void {
  const type = types[name.slice(name.lastIndexOf('.') + 1)];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  // Some browsers read the URL only once the user has chosen where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
