import { dataset } from '../state/dataset.js';

/** Saves a file that is named after the table: `iris-ranking.csv` for `ranking.csv`. */
export function download(ending: string, type: string, parts: BlobPart[]): void {
  const stem = dataset.value?.source.name.replace(/\.\w+$/, '');
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = `${stem}-${ending}`;
  link.click();
  // Some browsers read the URL only once the user has chosen where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
