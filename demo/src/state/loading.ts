import { batch, signal } from '@preact/signals';
import type { CsvOptions, Progress, Table } from 'infogain';
import { dataset, type Reading } from './dataset.js';
import { guessTarget } from './guess-target.js';
import { excluded, target } from './settings.js';
import { csvSource, type Source } from './source.js';
import { resetView } from './view.js';

/** The reading under way. */
export const loading = signal<{ name: string; controller: AbortController }>();
export const loadProgress = signal<Progress>();
/** The last reading, if it failed. Its options can be changed for another try. */
export const failure = signal<Reading & { error: Error }>();

export function cancelLoading(): void {
  loading.value?.controller.abort();
  loading.value = undefined;
}

function show(reading: Reading, table: Table, targetName: string): void {
  const previous = dataset.value;
  const isNew = previous?.source !== reading.source;
  batch(() => {
    dataset.value = { ...reading, table };
    target.value = targetName;
    const stillThere = isNew ? [] : table.columns.filter(({ name }) => excluded.value.has(name));
    excluded.value = new Set(stillThere.map(({ name }) => name));
    if (isNew) resetView();
  });
  previous?.table.dispose();
}

/** Reads a source. The table on the page stays until the new one is whole. */
export async function load(source: Source, options: CsvOptions = {}): Promise<void> {
  cancelLoading();
  const controller = new AbortController();
  const run = { signal: controller.signal };
  batch(() => {
    loading.value = { name: source.name, controller };
    loadProgress.value = failure.value = undefined;
  });
  let table: Table | undefined;
  try {
    table = await source.read({ ...options, ...run, onProgress: (p) => (loadProgress.value = p) });
    const wanted = dataset.value?.source === source ? target.value : source.target;
    const targetName =
      table.columns.find(({ name }) => name === wanted)?.name ?? (await guessTarget(table, run));
    run.signal.throwIfAborted();
    show({ source, options }, table, targetName);
  } catch (error) {
    table?.dispose();
    if (!run.signal.aborted) failure.value = { source, options, error: error as Error };
  }
  if (loading.value?.controller === controller) loading.value = undefined;
}

export function loadFile(file: File | undefined): void {
  if (file) void load(csvSource(file.name, file));
}

export function loadText(text: string): void {
  void load(csvSource('pasted.csv', text));
}

/** These change the columns' names, so the kinds that were set by name go with them. */
const layoutOptions = ['delimiter', 'header', 'skipRows', 'encoding'];

/** Reads a source again with some options changed. `undefined` leaves one to the reader. */
export function reread({ source, options }: Reading, changes: CsvOptions): void {
  const changesLayout = layoutOptions.some((name) => name in changes);
  const merged = { ...options, ...(changesLayout && { types: undefined }), ...changes };
  const given = Object.entries(merged).filter(([, value]) => value !== undefined);
  void load(source, Object.fromEntries(given));
}
