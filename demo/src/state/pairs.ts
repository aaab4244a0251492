import { signal } from '@preact/signals';
import { associationMatrix, findInteractions, type ColumnValues, type PairScore } from 'infogain';
import { Job } from './job.js';
import { ranking } from './ranking.js';
import { sampleRows } from './rows.js';
import { binning, unit } from './settings.js';

/** The symmetric scores that run from 0 to 1, as a heat map needs. */
export const associationScores: readonly PairScore[] = ['adjustedUncert', 'symUncert', 'cramersV'];

export const associationScore = signal<PairScore>('adjustedUncert');
export const associationCount = signal(12);

export const associations = new Job(({ table, roles: { types } }) => {
  const top = ranking.value?.features.slice(0, associationCount.value);
  if (!top) return undefined;
  const features = top.map(({ attribute }) => attribute);
  const score = associationScore.value;
  return (run) => associationMatrix(table, { features, score, types, ...run });
});

export const pairsShown = 9;
const mostPoints = 1200;
/** Below this it is rounding, as with a constant column. */
const leastSynergy = 1e-9;

export const interactions = new Job(({ table, roles }) => {
  const options = { ...roles, binning: binning.value, unit: unit.value, top: pairsShown };
  return async (run) => {
    const found = await findInteractions(table, { ...options, ...run });
    const pairs = found.pairs.filter(({ synergy }) => synergy > leastSynergy);
    const names = new Set([roles.target, ...pairs.flatMap(({ attributes }) => attributes)]);
    const points = await sampleRows(table, [...names], mostPoints, run);
    const valuesOf = (name: string): ColumnValues => points.get(name) ?? [];
    return { ...found, pairs, unit: options.unit, valuesOf, isSample: table.rows > mostPoints };
  };
});

export type Interactions = NonNullable<typeof interactions.value>;
