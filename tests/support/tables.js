import { existsSync, readFileSync } from 'node:fs';
import { autoType, csvParse } from 'd3-dsv';

export const fixtureText = (name) =>
  readFileSync(new URL(`../fixtures/${name}.csv`, import.meta.url), 'utf8');

/** A fresh copy of iris, as row objects with numbers. */
export const irisRows = () => [...csvParse(fixtureText('iris'), autoType)];

export const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));

/** A result's entries by their columns' names. */
export const byAttribute = ({ features }) =>
  Object.fromEntries(features.map((entry) => [entry.attribute, entry]));

export const attributesOf = ({ features }) => features.map(({ attribute }) => attribute);

const referenceFolder = new URL('../../../shared/reference/', import.meta.url);

export const referenceNames =
  'churn credit glass ionosphere iris letter penguins sonar soybean spam votes vowel zoo'.split(
    ' ',
  );

/** `describe`, for tests that need the reference tables. Without those, Jest lists them as skipped. */
export const describeWithReference = existsSync(referenceFolder)
  ? globalThis.describe
  : globalThis.describe?.skip;

/** A real table's CSV text, and what other software computes for it. */
export function reference(name) {
  const read = (extension) =>
    readFileSync(new URL(`${name}.${extension}`, referenceFolder), 'utf8');
  return { text: read('csv'), expected: JSON.parse(read('json')) };
}

/** Resolves to the error that a promise rejects with. */
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );
