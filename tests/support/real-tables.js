// The real tables that are kept outside the repository.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { readCsv } from 'infogain';
import { reference, referenceNames } from './tables.js';

const otherTargets = {
  ames: 'Sale_Price',
  car_prices: 'Price',
  chem_proc_yield: 'yield',
  concrete: 'compressive_strength',
  ischemic_stroke: 'stroke',
  pd_speech: 'class',
  wa_churn: 'churn',
};

export const realTableNames = [...referenceNames, ...Object.keys(otherTargets)];

/** A table's CSV, and the name of its target. */
export function realFile(name) {
  if (name in otherTargets) {
    const path = new URL(`../../../shared/tables/${name}.csv.gz`, import.meta.url);
    return { text: gunzipSync(readFileSync(path)), target: otherTargets[name] };
  }
  const { text, expected } = reference(name);
  return { text, target: expected.target };
}

/** A table's columns as they are read, and the name of its target. */
export async function realTable(name) {
  const { text, target } = realFile(name);
  const table = await readCsv(text);
  const columns = await table.toColumns();
  table.dispose();
  return { columns, target };
}
