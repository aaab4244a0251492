import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import {
  rankFeatures,
  relief,
  selectFeatures,
  type RankedAttribute,
  type RankedFeature,
  type Score,
  type SelectedFeature,
  type SelectionMethod,
} from 'infogain';
import { Job } from './job.js';
import { isFinding, remaining, wholeRanking, without, type Ranked } from './ranking.js';
import { binning, excluded, scoreOption, unit } from './settings.js';

/** A way to pick columns. */
export type Method = Score | SelectionMethod | 'relief';

const sizers: readonly Method[] = ['forward', 'cfs', 'fcbf'];
const selectors: readonly Method[] = [...sizers, 'mrmr', 'jmi', 'cmim'];

export const isSelector = (method: Method): method is SelectionMethod => selectors.includes(method);

/** The most columns to pick, if the user has set that. */
export const k = signal<number>();
export const usualCount = 10;

/** The most that a method is asked for. Some stop by themselves. */
export const countFor = (method: Method): number | undefined =>
  k.value ?? (sizers.includes(method) ? undefined : usualCount);

export interface Picks {
  method: Method;
  /** With the method's importance, and the flags that they have in the ranking. */
  features: SelectedFeature[];
  /** Whether it left off before the count that it was given. */
  hasStopped: boolean;
  /** Whether `explained` is R², and not a share of entropy. */
  isNumeric: boolean;
  sampledRows?: number;
}

export const namesOf = ({ features }: Picks): string[] =>
  features.map(({ attribute }) => attribute);

function withFacts(picks: readonly RankedAttribute[], ranked: Ranked): SelectedFeature[] {
  const entries = new Map(ranked.features.map((entry) => [entry.attribute, entry]));
  return picks.map((pick) => {
    const entry = entries.get(pick.attribute) as RankedFeature;
    return { ...entry, ...pick, flags: entry.flags, duplicateOf: entry.duplicateOf };
  });
}

function picksBy(chosen: ReadonlySignal<Method | undefined>): Job<Picks> {
  return new Job<Picks>(({ table, roles }) => {
    const method = chosen.value;
    if (!method) return undefined;
    const count = countFor(method);
    const scoring = { ...roles, binning: binning.value, unit: unit.value };
    const leftOut = excluded.value;
    return async (run) => {
      const whole = (await wholeRanking.now(run)) as Ranked;
      const left = remaining(whole, leftOut);
      const pick = async (): Promise<{ features: RankedAttribute[]; sampledRows?: number }> => {
        const { target, types } = roles;
        if (method === 'relief')
          return relief(table, { target, types, exclude: notFeatures(roles, leftOut), ...run });
        if (isSelector(method))
          return selectFeatures(table, { ...scoring, ...left, method, k: count, ...run });
        const scored = await rankFeatures(table, { ...scoring, ...scoreOption(method), ...run });
        return { features: without(scored, leftOut).features.filter(isFinding) };
      };
      const { features, sampledRows } = await pick();
      return {
        method,
        features: withFacts(features.slice(0, count), without(whole, leftOut)),
        hasStopped: features.length < (count ?? Infinity),
        isNumeric: whole.target.cuts !== undefined,
        sampledRows,
      };
    };
  });
}

/** For ReliefF, which knows no groups: their column has to be left out by name. */
export const notFeatures = (
  { groups }: { groups?: string | false },
  leftOut: ReadonlySet<string>,
): string[] => [...leftOut, ...(groups ? [groups] : [])];

export const forward = picksBy(signal('forward'));

/** A method that the user can change, and what it picks. */
export interface Picker {
  method: Signal<Method | undefined>;
  picks: ReadonlySignal<Job<Picks>>;
}

function picker(first: Method): Picker {
  const method = signal<Method | undefined>(first);
  const own = picksBy(method);
  return { method, picks: computed(() => (method.value === 'forward' ? forward : own)) };
}

/** The methods that are compared. The first one's picks are what gets exported. */
export const pickers = [picker('forward'), picker('share'), picker('mrmr')] as const;
