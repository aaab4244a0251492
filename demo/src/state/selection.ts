import { signal, type Signal } from '@preact/signals';
import {
  cutAttrs,
  rankFeatures,
  relief,
  selectFeatures,
  type Ranking,
  type RunOptions,
  type Score,
  type SelectionMethod,
  type Table,
} from 'infogain';
import { Job } from './job.js';
import { binning, unit, type Question } from './settings.js';

const selectors: readonly Method[] = ['mrmr', 'jmi', 'cmim', 'cfs', 'fcbf'];

/** A way to pick columns. */
export type Method = Score | SelectionMethod | 'relief';

export const picksOwnCount = (method: Method): boolean => method === 'cfs' || method === 'fcbf';

export const k = signal(5);

/** The library's function for a method, and its options besides the columns' roles. */
export function callFor(method: Method): {
  verb: 'rankFeatures' | 'selectFeatures' | 'relief';
  options: object;
} {
  if (method === 'relief') return { verb: 'relief', options: {} };
  const scoring = { binning: binning.value, unit: unit.value };
  if (!selectors.includes(method))
    return { verb: 'rankFeatures', options: { score: method, ...scoring } };
  const count = picksOwnCount(method) ? {} : { k: k.value };
  return { verb: 'selectFeatures', options: { method, ...count, ...scoring } };
}

type Verb = (table: Table, options: Question['roles'] & RunOptions) => Promise<Ranking>;
const verbs = { rankFeatures, selectFeatures, relief } satisfies Record<string, Verb>;

export interface Picks extends Ranking {
  names: string[];
}

/** A method that the user can change, and what it picks. */
export interface Picker {
  method: Signal<Method | undefined>;
  picks: Job<Picks>;
}

function picker(first: Method): Picker {
  const method = signal<Method | undefined>(first);
  const picks = new Job<Picks>(({ table, roles }) => {
    if (!method.value) return undefined;
    const { verb, options } = callFor(method.value);
    const count = k.value;
    return async (run) => {
      const result: Ranking = await verbs[verb](table, { ...roles, ...options, ...run });
      const names =
        verb === 'selectFeatures'
          ? result.features.map(({ attribute }) => attribute)
          : cutAttrs(result, { k: count });
      return { ...result, features: result.features.slice(0, names.length), names };
    };
  });
  return { method, picks };
}

/** The methods that are compared. The first one's picks are what gets exported. */
export const pickers = [picker('adjustedGain'), picker('mrmr'), picker('cfs')] as const;
