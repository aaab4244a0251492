import { cell, text } from '@observablehq/plot';
import { decimal, shortened } from '../text/format.js';
import { draw, widthOf } from './draw.js';
import { palette } from './palette.js';

export interface Matrix {
  attributes: readonly string[];
  values: readonly (readonly number[])[];
}

/** Scores from 0 to 1 between each two columns. A column with itself is left blank. */
export function heatMap({ attributes, values }: Matrix, room: number): SVGSVGElement {
  const { ramp, ink, surface } = palette.value;
  const labels = attributes.map((name) => shortened(name, room < 500 ? 13 : 24));
  const margin = widthOf(labels);
  const marginRight = margin * 0.5;
  const fitsHeight = Math.min(64, Math.max(32, 400 / attributes.length));
  const side = Math.min(fitsHeight, (room - margin - marginRight) / attributes.length);
  const marginTop = margin * 0.75 + 8;
  const cells = values
    .flatMap((row, y) => row.map((value, x) => ({ x, y, value })))
    .filter(({ x, y }) => x !== y);
  type Cell = (typeof cells)[number];
  const axis = {
    domain: [...attributes.keys()],
    label: null,
    tickSize: 0,
    padding: 0.06,
    tickFormat: (index: number) => labels[index],
  };
  const numbers = (isStrong: boolean): ReturnType<typeof text> =>
    text(
      cells.filter(({ value }) => side >= 30 && value >= 0.005 && value > 0.66 === isStrong),
      {
        x: 'x',
        y: 'y',
        text: ({ value }: Cell) => value.toFixed(2),
        fill: isStrong ? surface : ink,
        pointerEvents: 'none',
      },
    );
  return draw({
    width: margin + marginRight + side * attributes.length,
    height: marginTop + side * attributes.length,
    marginLeft: margin,
    marginTop,
    marginRight,
    marginBottom: 0,
    x: { ...axis, axis: 'top', tickRotate: -45 },
    y: axis,
    color: { type: 'linear', domain: [0, 1], range: ramp, interpolate: 'rgb' },
    marks: [
      cell(cells, {
        x: 'x',
        y: 'y',
        fill: 'value',
        rx: 3,
        title: ({ x, y, value }: Cell) =>
          `${attributes[y]} and ${attributes[x]}: ${decimal(value)}`,
      }),
      numbers(true),
      numbers(false),
    ],
  });
}
