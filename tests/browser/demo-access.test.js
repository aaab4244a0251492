import axe from 'axe-core';
import { useExplorer } from '../support/explorer.js';

const rig = useExplorer();

async function expectUsable({ page }, where) {
  const { findings, overflow } = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return {
      findings: violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      overflow: document.documentElement.scrollWidth - innerWidth,
    };
  });
  expect({ where, findings, overflow }).toEqual({ where, findings: [], overflow: 0 });
}

test.each([
  ['light', 1280],
  ['dark', 360],
])('every view passes axe-core and fits the screen: %s, %i pixels', async (colorScheme, width) => {
  const explorer = await rig.open(undefined, { colorScheme, viewport: { width, height: 800 } });
  await explorer.page.evaluate(axe.source);
  await expectUsable(explorer, 'the first page');
  await explorer.press(/^Penguins/);
  for (const view of ['Select', 'Associations', 'Interactions', 'Data', 'Export', 'Ranking']) {
    await explorer.show(view);
    await expectUsable(explorer, view);
  }
  await explorer.choose('Class', 'Gentoo');
  if (width < 760) await explorer.press('Settings');
  await explorer.press('Exclude');
  await explorer.press('All scores', 'checkbox');
  await explorer.upload('empty.csv', '');
  await explorer.press('Target', 'combobox');
  await expectUsable(explorer, 'all scores, an error and the target picker');
});
