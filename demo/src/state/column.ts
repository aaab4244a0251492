// What the side panel shows of the open column.

import { computed } from '@preact/signals';
import { describeFeature } from 'infogain';
import { Job } from './job.js';
import { current } from './list.js';
import { binning, target, unit } from './settings.js';

const currentName = computed(() => {
  const name = current.value?.attribute;
  return name === target.value ? undefined : name;
});

const mostLevelsShown = 12;

export const description = new Job(({ table, roles }) => {
  const feature = currentName.value;
  if (feature === undefined) return undefined;
  const options = { ...roles, feature, binning: binning.value, unit: unit.value };
  return async (run) => ({
    unit: options.unit,
    ...(await describeFeature(table, { ...options, maxLevels: mostLevelsShown, ...run })),
  });
});

export type Description = NonNullable<typeof description.value>;
