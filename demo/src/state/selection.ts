import { signal, type Signal } from '@preact/signals';
import {
  rankFeatures,
  relief,
  selectFeatures,
  type RankedAttribute,
  type Score,
  type SelectionMethod,
} from 'infogain';
import { Job } from './job.js';
import { without } from './ranking.js';
import { binning, excluded, remaining, unit } from './settings.js';

const selectors: readonly Method[] = ['forward', 'mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'];

/** A way to pick columns. */
export type Method = Score | SelectionMethod | 'relief';

export const isSelector = (method: Method): method is SelectionMethod => selectors.includes(method);

export const picksOwnCount = (method: Method): boolean => method === 'cfs' || method === 'fcbf';

export const k = signal(5);

export interface Picks {
  method: Method;
  /** How many were asked for, unless the method decides that. */
  wanted: number | undefined;
  features: RankedAttribute[];
}

export const namesOf = ({ features }: Picks): string[] =>
  features.map(({ attribute }) => attribute);

function picksBy(chosen: Signal<Method | undefined>): Job<Picks> {
  return new Job<Picks>(({ table, roles }) => {
    const method = chosen.value;
    if (!method) return undefined;
    const wanted = picksOwnCount(method) ? undefined : k.value;
    const scoring = { ...roles, binning: binning.value, unit: unit.value };
    const [left, leftOut] = [remaining.value, excluded.value];
    return async (run) => {
      const { features } =
        method === 'relief'
          ? await relief(table, { ...roles, ...left, ...run })
          : isSelector(method)
            ? await selectFeatures(table, { ...scoring, ...left, method, k: wanted, ...run })
            : without(await rankFeatures(table, { ...scoring, score: method, ...run }), leftOut);
      return { method, wanted, features: features.slice(0, wanted) };
    };
  });
}

/** A method that the user can change, and what it picks. */
export interface Picker {
  method: Signal<Method | undefined>;
  picks: Job<Picks>;
}

function picker(first: Method): Picker {
  const method = signal<Method | undefined>(first);
  return { method, picks: picksBy(method) };
}

/** The methods that are compared. The first one's picks are what gets exported. */
export const pickers = [picker('adjustedGain'), picker('mrmr'), picker('cfs')] as const;
