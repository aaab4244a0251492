/** The texts that mean "missing", besides '' and '-'. It is written apart from the package's list. */
export const markers = [
  'NA',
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
  '?',
];
