import { computed, signal } from '@preact/signals';
import type { Binning, Kind, Score, Table, Unit } from 'infogain';
import { dataset } from './dataset.js';

export const target = signal('');
export const score = signal<Score>('adjustedGain');
export const unit = signal<Unit>('bit');
export const binning = signal<Binning>('auto');
export const excluded = signal<ReadonlySet<string>>(new Set());

/** What every view asks of the engine: which columns of which table say what about which target. */
export interface Question {
  table: Table;
  roles: { target: string; features?: string[]; types?: Readonly<Record<string, Kind>> };
}

export const question = computed((): Question | undefined => {
  if (!dataset.value) return undefined;
  const { table, options } = dataset.value;
  const roles: Question['roles'] = { target: target.value };
  if (options.types) roles.types = options.types;
  if (excluded.value.size > 0) {
    roles.features = table.columns
      .map(({ name }) => name)
      .filter((name) => name !== roles.target && !excluded.value.has(name));
  }
  return { table, roles };
});

export function exclude(names: readonly string[]): void {
  excluded.value = new Set([...excluded.value, ...names]);
}

export function restore(name: string): void {
  excluded.value = new Set([...excluded.value].filter((other) => other !== name));
}
