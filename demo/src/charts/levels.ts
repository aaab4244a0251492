import { axisY, barX, text } from '@observablehq/plot';
import { counted, percent, shortened, whole } from '../text/format.js';
import { sum, type ClassColors } from './classes.js';
import { draw, widthOf } from './draw.js';

export interface Level {
  label: string;
  counts: readonly number[];
  /** True where the label is the page's own word, such as "missing". */
  isAside?: boolean;
}

/** A stacked bar for each bin or label: the share of each class in it, and its rows. */
export function levelBars(
  levels: readonly Level[],
  colors: ClassColors,
  width: number,
): SVGSVGElement {
  const labels = levels.map(({ label }) => shortened(label, Math.floor(width / 15)));
  const totals = levels.map(({ counts }) => sum(counts));
  const parts = levels.flatMap(({ label, counts }, row) =>
    colors.stack(counts).map((part) => {
      const share = part.count / (totals[row] as number);
      const title = `${label}\n${part.label}: ${counted(part.count, 'row')}, ${percent(share)}`;
      return { row, share, title, color: part.color };
    }),
  );
  const rows = [...levels.keys()];
  const sizes = totals.map((total) => counted(total, 'row'));
  const axis = (isAside: boolean): ReturnType<typeof axisY> =>
    axisY(
      rows.filter((row) => Boolean(levels[row]?.isAside) === isAside),
      { tickSize: 0, text: (row: number) => labels[row], fontStyle: isAside ? 'italic' : 'normal' },
    );
  return draw({
    width,
    height: 24 * levels.length + 26,
    marginTop: 2,
    marginBottom: 24,
    marginLeft: widthOf(labels),
    marginRight: widthOf(sizes),
    x: {
      domain: [0, 1],
      label: null,
      ticks: [0, 0.5, 1],
      tickFormat: (x: number) => `${whole(100 * x)}%`,
    },
    y: { domain: rows, label: null, padding: 0.25 },
    color: { type: 'identity' },
    marks: [
      axis(false),
      axis(true),
      barX(parts, { y: 'row', x: 'share', fill: 'color', title: 'title', insetRight: 0.5 }),
      text(rows, {
        y: (row: number) => row,
        x: 1,
        dx: 8,
        textAnchor: 'start',
        fillOpacity: 0.7,
        text: (row: number) => sizes[row],
      }),
    ],
  });
}
