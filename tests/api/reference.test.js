import { csvParse } from 'd3-dsv';
import { informationGain, rankFeatures } from 'infogain';
import {
  byAttribute,
  describeWithReference,
  reference,
  referenceNames,
} from '../support/tables.js';

describeWithReference.each([1, 2])('the reference tables on %i threads', (threads) => {
  test.each(referenceNames)('%s has the known cuts and scores', async (name) => {
    const { text, expected } = reference(name);
    const options = { target: expected.target, binning: 'mdl', threads };
    const ranking = await rankFeatures(csvParse(text), options);
    const found = byAttribute(ranking);

    expect(ranking.features).toHaveLength(expected.features.length);
    for (const { attribute, kind, cuts, ...scores } of expected.features) {
      const entry = found[attribute];
      expect(entry.kind).toBe(kind);
      expect(entry.cuts ?? []).toHaveLength(cuts?.length ?? 0);
      cuts?.forEach((cut, i) =>
        expect(Math.abs(entry.cuts[i] - cut)).toBeLessThanOrEqual(1e-12 * Math.abs(cut)),
      );
      for (const score of ['infoGain', 'gainRatio', 'symUncert', 'chanceGain']) {
        expect(entry[score]).toBeCloseTo(scores[score], 9);
      }
    }

    const plain = await informationGain(csvParse(text), options);
    expect(plain.features.map(({ importance }) => importance)).toEqual(
      expected.features.map(({ attribute }) => found[attribute].infoGain),
    );
  });
});
