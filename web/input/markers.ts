/**
 * With '' and '-', the texts that the engine takes for a missing label unless `missing` is given.
 * Among numbers they are always missing. A test holds this list to the one in cpp/cells/cell.cpp.
 */
export const usualMarkers: readonly string[] = [
  'NA',
  '?',
  'N/A',
  'n/a',
  'NaN',
  'nan',
  'null',
  'NULL',
  '#N/A',
  '<NA>',
  'NaT',
  '\\N',
];
