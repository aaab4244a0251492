import { batch, computed, signal } from '@preact/signals';
import type { Binning, Kind, Score, Table, Unit } from 'infogain';
import { dataset } from './dataset.js';
import type { Choices } from './source.js';

export const score = signal<Score>('share');
export const unit = signal<Unit>('bit');
export const binning = signal<Binning>('auto');

/** The page's Share stands for the library's default order, in which the findings come first. */
export const scoreOption = (chosen: Score): { score?: Score } =>
  chosen === 'share' ? {} : { score: chosen };

export const target = signal('');
/** True until the user has picked or confirmed the target. */
export const isTargetGuessed = signal(false);
/** The class whose rate is shown, if the user has picked one. */
export const positive = signal<string>();
/** The column that tells the groups of rows, or `false` for none. Otherwise they are inferred. */
export const groups = signal<string | false>();
export const excluded = signal<ReadonlySet<string>>(new Set());

export const choices = computed((): Choices => ({
  target: target.value,
  isTargetGuessed: isTargetGuessed.value,
  positive: positive.value,
  groups: groups.value,
  excluded: excluded.value,
}));

export function setChoices(chosen: Choices): void {
  batch(() => {
    target.value = chosen.target;
    isTargetGuessed.value = chosen.isTargetGuessed;
    positive.value = chosen.positive;
    groups.value = chosen.groups === chosen.target ? undefined : chosen.groups;
    excluded.value = chosen.excluded;
  });
}

export function setTarget(name: string): void {
  const kept = name === target.value ? positive.value : undefined;
  setChoices({ ...choices.value, target: name, isTargetGuessed: false, positive: kept });
}

/** What every view asks of the engine: what the columns of a table say about a target. */
export interface Question {
  table: Table;
  roles: { target: string; groups?: string | false; types?: Readonly<Record<string, Kind>> };
}

export const question = computed((): Question | undefined => {
  if (!dataset.value) return undefined;
  const { table, options } = dataset.value;
  return { table, roles: { target: target.value, groups: groups.value, types: options.types } };
});

export function exclude(names: readonly string[]): void {
  excluded.value = new Set([...excluded.value, ...names]);
}

export function restore(names: readonly string[]): void {
  const back = new Set(names);
  excluded.value = new Set([...excluded.value].filter((name) => !back.has(name)));
}
