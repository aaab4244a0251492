import { findInteractions, type ColumnValues } from 'infogain';
import { Job } from './job.js';
import { sampleRows } from './rows.js';
import { binning, remaining, unit } from './settings.js';

export const pairsShown = 9;
const mostPoints = 1200;
/** Below this it is rounding, as with a constant column. */
const leastSynergy = 1e-9;

export const interactions = new Job(({ table, roles }) => {
  const scoring = { binning: binning.value, unit: unit.value };
  const options = { ...roles, ...remaining.value, ...scoring, top: pairsShown };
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
