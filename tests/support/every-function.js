import * as infogain from 'infogain';
import { seeded, times } from './random.js';

/** Numeric columns c0, c1 and so on, every third of which tells of the class `y`. */
export function noisyTable(rows, columns, seed = 1) {
  const random = seeded(seed);
  const y = Float64Array.from({ length: rows }, () => random.below(3));
  const column = (index) => [
    `c${index}`,
    y.map((code) => (index % 3 ? 0 : code) + random.normal()),
  ];
  return { ...Object.fromEntries(times(columns, column)), y };
}

const onTarget = (verb, more) => (data, options) =>
  infogain[verb](data, { target: 'y', ...more, ...options });

/** Each function that takes a table, as `(data, options)` on a `noisyTable`. */
export const everyFunction = {
  informationGain: onTarget('informationGain'),
  rankFeatures: onTarget('rankFeatures'),
  describeFeature: onTarget('describeFeature', { feature: 'c0' }),
  discretize: onTarget('discretize'),
  optimalBins: onTarget('discretize', { method: 'optimal', monotone: true }),
  rankStability: onTarget('rankStability', { resamples: 4 }),
  selectFeatures: onTarget('selectFeatures', { k: 3 }),
  findInteractions: onTarget('findInteractions'),
  relief: onTarget('relief', { sampleSize: 20 }),
  associationMatrix: (data, options) => infogain.associationMatrix(data, options),
  featureSearch: (data, options) =>
    infogain.featureSearch({ data, target: 'y', evaluate: 'adjustedR2', ...options }),
};
