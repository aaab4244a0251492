import { barX, text } from '@observablehq/plot';
import type { RankedFeature, Score } from 'infogain';
import { effectOf } from '../text/findings.js';
import { scoreText, shortened } from '../text/format.js';
import { shownFlags } from '../text/glossary.js';
import { barOf, chanceSpan } from './score-bar.js';
import { draw, widthOf } from './draw.js';
import { palette } from './palette.js';

/** The list's bars as a chart that can be saved. */
export function rankingBars(features: readonly RankedFeature[], score: Score): SVGSVGElement {
  const labels = features.map(({ attribute }) => shortened(attribute, 40));
  const bars = features.map((feature, row) => {
    const importance = barOf(feature, score);
    const [from, to] = chanceSpan(feature, score) ?? [0, 0];
    const note = [scoreText(feature, score), effectOf(feature), ...shownFlags(feature)]
      .filter(Boolean)
      .join(' · ');
    return { row, importance, from, to, end: Math.max(importance, to), note };
  });
  return draw({
    width: 760,
    height: 24 * bars.length + 26,
    marginTop: 0,
    marginBottom: 26,
    marginLeft: widthOf(labels),
    marginRight: widthOf(bars.map(({ note }) => note)),
    x: { label: null, grid: true, ticks: 5, ...(score === 'share' && { tickFormat: '~%' }) },
    y: {
      type: 'band',
      label: null,
      tickSize: 0,
      padding: 0.3,
      tickFormat: (row: number) => labels[row],
    },
    marks: [
      barX(bars, { y: 'row', x: 'importance', fill: palette.value.accent }),
      barX(bars, { y: 'row', x1: 'from', x2: 'to', fill: palette.value.neutral }),
      text(bars, { y: 'row', x: 'end', text: 'note', dx: 6, textAnchor: 'start' }),
    ],
  });
}
