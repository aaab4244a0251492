import { batch, computed, signal } from '@preact/signals';
import { InfogainError, type CsvOptions, type Progress, type RunOptions } from 'infogain';
import { choicesFor, unmetOf } from './choices.js';
import { dataset, release, type Dataset, type Reading } from './dataset.js';
import { renamedChoices, renamedKinds, renaming } from './renaming.js';
import { choices, setChoices } from './settings.js';
import { fileSource, isSample, type Choices, type Source } from './source.js';
import { resetView } from './view.js';

/** The reading under way. */
export const loading = signal<Reading & { controller: AbortController }>();
export const loadProgress = signal<Progress>();
/** The last reading, if it failed. Its options can be changed for another try. */
export const failure = signal<Reading & { error: Error }>();
/** The names that the table on the page was to open with, and does not have. */
export const unmet = signal<readonly string[]>([]);

/** A table that gave way to another, with all that it takes to bring it back. */
export interface Visit extends Reading {
  choices: Choices;
}

/** The latest first. */
export const earlier = signal<readonly Visit[]>([]);
/** The work that the table on the page replaced, until the user has seen to it. */
export const replaced = signal<Visit>();

/** Whether it holds anything of the user's: a sample as it came does not. */
const isWork = ({ source, options, choices: { excluded, target, groups } }: Visit): boolean =>
  !isSample(source) ||
  Object.keys(options).length > 0 ||
  excluded.size > 0 ||
  groups !== undefined ||
  target !== source.preset?.target;

const visit = computed((): Visit | undefined => {
  const { source, options = {} } = dataset.value ?? {};
  return source && { source, options, choices: choices.value };
});

/** Whether leaving the page would lose anything. */
export const hasWork = (): boolean =>
  earlier.value.some(isWork) || (visit.value !== undefined && isWork(visit.value));

export function cancelLoading(): void {
  loading.value?.controller.abort();
  loading.value = undefined;
}

function show(next: Dataset, chosen: Choices): void {
  const previous = dataset.value;
  const left = visit.value;
  batch(() => {
    if (left && left.source !== next.source) {
      earlier.value = [left, ...earlier.value.filter(({ source }) => source !== next.source)];
      const isOtherSheet = left.source.content === next.source.content;
      replaced.value = isWork(left) && !isOtherSheet ? left : undefined;
      resetView();
    }
    dataset.value = next;
    setChoices(chosen);
  });
  if (previous) release(previous.table);
}

/** If the options rename columns whose kinds were set, it reads again under their new names. */
async function read(
  { source, options }: Reading,
  before: Dataset | undefined,
  run: RunOptions,
): Promise<Dataset> {
  try {
    return { source, options, table: await source.read({ ...options, ...run }) };
  } catch (error) {
    const { types, ...others } = options;
    const isRenamed = error instanceof InfogainError && error.code === 'unknown-column';
    if (!isRenamed || !before || !types) throw error;
    const table = await source.read({ ...others, ...run });
    const kinds = renamedKinds(types, renaming(before.table, table));
    if (Object.keys(kinds).length === 0) return { source, options: others, table };
    table.dispose();
    return read({ source, options: { ...others, types: kinds } }, undefined, run);
  }
}

/** Reads a source. The table on the page stays until the new one is whole. */
export async function load(
  source: Source,
  options: CsvOptions = {},
  given: Partial<Choices> = source.preset ?? {},
): Promise<void> {
  cancelLoading();
  const controller = new AbortController();
  const { signal } = controller;
  batch(() => {
    loading.value = { source, options, controller };
    loadProgress.value = failure.value = undefined;
  });
  const before = dataset.value?.source === source ? dataset.value : undefined;
  let next: Dataset | undefined;
  try {
    const onProgress = (progress: Progress): unknown => (loadProgress.value = progress);
    next = await read({ source, options }, before, { signal, onProgress });
    const kept = before ? renamedChoices(choices.value, renaming(before.table, next.table)) : given;
    const chosen = await choicesFor(next, kept, { signal });
    signal.throwIfAborted();
    show(next, chosen);
    unmet.value = before ? [] : unmetOf(given, chosen);
  } catch (error) {
    next?.table.dispose();
    if (!signal.aborted) failure.value = { source, options, error: error as Error };
  }
  if (loading.value?.controller === controller) loading.value = undefined;
}

/** Opens a source as it was left, if it has been open before. */
export function open(source: Source, options?: CsvOptions): void {
  const known = [visit.value, ...earlier.value].find((past) => past?.source === source);
  void load(source, known?.options ?? options, known?.choices);
}

const sheets = new WeakMap<Source, Map<string, Source>>();

/** Each sheet of a workbook is a source of its own, and so keeps its own settings. */
export function openSheet(source: Source, sheet: string): void {
  const known = sheets.get(source) ?? new Map([[dataset.value?.table.sheet ?? '', source]]);
  const other = known.get(sheet) ?? { ...source };
  sheets.set(source, known).set(other, known.set(sheet, other));
  open(other, { sheet });
}

export function loadFile(file: File | undefined): void {
  if (file) open(fileSource(file.name, file));
}

let pastes = 0;

export function loadText(text: string): void {
  open(fileSource(++pastes === 1 ? 'pasted.csv' : `pasted-${pastes}.csv`, text));
}

/** The options that controls show and build on: those being applied, or else the reading's own. */
export function latestOptions({ source, options }: Reading): CsvOptions {
  return loading.value?.source === source ? loading.value.options : options;
}

/** Reads a source again with some options changed. `undefined` leaves one to the reader. */
export function reread(reading: Reading, changes: CsvOptions): void {
  const merged = Object.entries({ ...latestOptions(reading), ...changes });
  void load(reading.source, Object.fromEntries(merged.filter(([, value]) => value !== undefined)));
}
