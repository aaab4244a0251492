import { csvParse } from 'd3-dsv';
import { selectFeatures } from 'infogain';
import {
  attributesOf,
  describeWithReference,
  reference,
  referenceNames,
} from '../support/tables.js';

describeWithReference.each(referenceNames)('textbook selection on %s', (name) => {
  let rows, expected;
  beforeAll(() => {
    const table = reference(name);
    rows = csvParse(table.text);
    expected = table.expected;
  });
  const select = (options) =>
    selectFeatures(rows, { target: expected.target, binning: 'mdl', adjust: false, ...options });

  test.each(['mrmr', 'jmi', 'cmim'])('%s makes the known picks', async (method) => {
    const { selected, scores } = expected[method];
    const found = await select({ method, k: selected.length });
    expect(attributesOf(found)).toEqual(selected);
    found.features.forEach(({ importance }, i) => expect(importance).toBeCloseTo(scores[i], 9));
  });

  test('cfs reaches the known merit', async () => {
    const { merit } = await select({ method: 'cfs' });
    expect(merit).toBeGreaterThanOrEqual(expected.cfs.merit - 1e-6);
  });
});
