import { describeFeature, type RankedFeature, type RunOptions } from 'infogain';
import { render } from 'preact';
import { ClassColors } from '../../charts/classes.js';
import { effectPlot } from '../../charts/effects.js';
import { levelBars, levelsOf } from '../../charts/levels.js';
import { light } from '../../charts/palette.js';
import { describingOptions } from '../../state/column.js';
import { dataset, type Dataset } from '../../state/dataset.js';
import { rankedNow, type Ranked } from '../../state/ranking.js';
import { forward } from '../../state/selection.js';
import { excluded, question, type Question } from '../../state/settings.js';
import { leadersOf, measureOf } from '../../text/findings.js';
import { ReportPage, type Portrait } from './page.js';
import template from './template.html';

const mostPortraits = 8;
const mostLevels = 40;
/** With no script to draw it again, a chart comes in a size for a desk and one for a phone. */
const chartWidths = [640, 350];

async function portraitOf(
  feature: RankedFeature,
  ranked: Ranked,
  { table, roles }: Question,
  run: RunOptions,
): Promise<Portrait[]> {
  const options = { ...roles, ...describingOptions(ranked, feature), ...run };
  const column = {
    ...(await describeFeature(table, options)),
    flags: feature.flags,
    unit: ranked.unit,
  };
  const levels = levelsOf(column);
  if (levels.length > mostLevels) return [];
  const colors = column.overall ? undefined : new ClassColors(column.target, light);
  const subject = colors ? `mix of ${column.target.name}` : measureOf(column);
  const charts = chartWidths.map((width) =>
    colors ? levelBars(levels, colors, width) : effectPlot(levels, column, width, light),
  );
  return [{ feature, caption: `The ${subject}, by ${feature.attribute}.`, charts, colors }];
}

/** One HTML file, with no script, that needs nothing from elsewhere. */
export async function reportHtml(run: RunOptions): Promise<BlobPart[]> {
  const asked = question.value as Question;
  const about = { file: (dataset.value as Dataset).source.name, excluded: [...excluded.value] };
  const [ranked, picks] = await Promise.all([rankedNow(run), forward.now(run)]);
  const portraits: Portrait[] = [];
  for (const feature of leadersOf(ranked).slice(0, mostPortraits))
    portraits.push(...(await portraitOf(feature, ranked, asked, run)));

  const page = document.createElement('body');
  render(<ReportPage {...about} {...{ ranked, picks, portraits }} />, page);
  const title = document.createElement('title');
  title.textContent = `What explains ${ranked.target.name} in ${about.file}`;
  return [
    template
      .replace('<title></title>', () => title.outerHTML)
      .replace('<body></body>', () => page.outerHTML),
  ];
}
