import { batch, computed, signal } from '@preact/signals';
import type { Binning, Kind, Score, Table, Unit } from 'infogain';
import { dataset } from './dataset.js';

export const score = signal<Score>('adjustedGain');
export const unit = signal<Unit>('bit');
export const binning = signal<Binning>('auto');

export const target = signal('');
/** True until the user has picked or confirmed the target. */
export const isTargetGuessed = signal(false);
export const excluded = signal<ReadonlySet<string>>(new Set());

/** The settings that name columns, and so belong to one table. */
export interface Choices {
  target: string;
  isTargetGuessed: boolean;
  excluded: ReadonlySet<string>;
}

export const choices = computed((): Choices => ({
  target: target.value,
  isTargetGuessed: isTargetGuessed.value,
  excluded: excluded.value,
}));

export function setChoices(chosen: Choices): void {
  batch(() => {
    target.value = chosen.target;
    isTargetGuessed.value = chosen.isTargetGuessed;
    excluded.value = chosen.excluded;
  });
}

export function setTarget(name: string): void {
  setChoices({ ...choices.value, target: name, isTargetGuessed: false });
}

/** What every view asks of the engine: what the columns of a table say about a target. */
export interface Question {
  table: Table;
  roles: { target: string; types?: Readonly<Record<string, Kind>> };
}

export const question = computed((): Question | undefined => {
  if (!dataset.value) return undefined;
  const { table, options } = dataset.value;
  return { table, roles: { target: target.value, types: options.types } };
});

/** The option that leaves the excluded columns out of a call. */
export const remaining = computed((): { features?: string[] } => {
  if (excluded.value.size === 0) return {};
  const names = dataset.value?.table.columns.map(({ name }) => name);
  return { features: names?.filter((name) => name !== target.value && !excluded.value.has(name)) };
});

export function exclude(names: readonly string[]): void {
  excluded.value = new Set([...excluded.value, ...names]);
}

export function restore(names: readonly string[]): void {
  const back = new Set(names);
  excluded.value = new Set([...excluded.value].filter((name) => !back.has(name)));
}
