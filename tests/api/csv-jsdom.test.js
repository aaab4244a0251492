/** @jest-environment jsdom */
import { rankFeatures, readCsv } from 'infogain';

const text = `x,y\n${'1,é\n2,b\n'.repeat(20_000)}`;

test("jsdom's File, which has neither `arrayBuffer` nor `stream`, is read", async () => {
  const { features, target } = await rankFeatures(new File([text], 'table.csv'), { target: 'y' });
  expect(target.classes).toEqual(['b', 'é']);
  expect(features[0].infoGain).toBeCloseTo(Math.LN2, 12);
});

test('so are text and bytes, though jsdom hides the codecs', async () => {
  expect((await readCsv(text)).rows).toBe(40_000);
  const table = await readCsv(Uint8Array.of(0x61, 0x0a, 0xe9), { encoding: 'windows-1252' });
  expect(await table.toColumns()).toEqual({ a: ['é'] });
});
