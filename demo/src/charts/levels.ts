import { axisY, barX, text, type Markish } from '@observablehq/plot';
import type { Effect } from 'infogain';
import { hasLabels, type Description } from '../state/column.js';
import { counted, percent, shortened, whole } from '../text/format.js';
import { inWords } from '../text/intervals.js';
import { sum, type ClassColors } from './classes.js';
import { draw, widthOf } from './draw.js';

export interface Level extends Effect {
  label: string;
  counts: readonly number[];
  /** True where the label is the page's own word, such as "missing". */
  isAside?: boolean;
  isInterval?: boolean;
}

export const valueOf = ({ rate, mean }: Effect): number | undefined => rate ?? mean;

/** The bins in order or the labels by their effect, then the rest as one, then the missing values. */
export function levelsOf(column: Description): Level[] {
  const { bins, otherLevels, cuts } = column;
  const levels = bins.flatMap(({ label, ...bin }): Level[] =>
    label === null
      ? []
      : [{ ...bin, label: cuts ? inWords(label) : label, isInterval: cuts !== undefined }],
  );
  if (hasLabels(column)) levels.sort((a, b) => (valueOf(b) ?? 0) - (valueOf(a) ?? 0));
  if (otherLevels)
    levels.push({ ...otherLevels, label: `${whole(otherLevels.levels)} more`, isAside: true });
  const missing = bins.find(({ label }) => label === null);
  return missing ? [...levels, { ...missing, label: 'missing', isAside: true }] : levels;
}

/** An interval that is too long takes two lines, since a number that is cut short would mislead. */
function fitted({ label, isInterval }: Level, letters: number): string {
  if (!isInterval) return shortened(label, letters);
  return label.length > letters ? label.replace(/(?<!^up) to /, '\nto ') : label;
}

/** The levels' labels down the side of a chart, with the page's own words in italics. */
export function levelAxis(
  levels: readonly Level[],
  width: number,
): { marks: Markish[]; marginLeft: number } {
  const labels = levels.map((level) => fitted(level, Math.floor(width / 16)));
  const marks = [false, true].map((isAside) =>
    axisY(
      [...levels.keys()].filter((row) => Boolean(levels[row]?.isAside) === isAside),
      { tickSize: 0, text: (row: number) => labels[row], fontStyle: isAside ? 'italic' : 'normal' },
    ),
  );
  return { marks, marginLeft: widthOf(labels.flatMap((label) => label.split('\n'))) };
}

/** A stacked bar for each bin or label: the share of each class in it, and its rows. */
export function levelBars(
  levels: readonly Level[],
  colors: ClassColors,
  width: number,
): SVGSVGElement {
  const axis = levelAxis(levels, width);
  const totals = levels.map(({ counts }) => sum(counts));
  const parts = levels.flatMap(({ label, counts }, row) =>
    colors.stack(counts).map((part) => {
      const share = part.count / (totals[row] as number);
      const title = `${label}: ${part.label} in ${counted(part.count, 'row')}, ${percent(share)}`;
      return { row, share, title, color: part.color };
    }),
  );
  const rows = [...levels.keys()];
  const sizes = totals.map((total) => counted(total, 'row'));
  return draw({
    width,
    height: 24 * levels.length + 26,
    marginTop: 2,
    marginBottom: 24,
    marginLeft: axis.marginLeft,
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
      ...axis.marks,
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
