import { scale } from '@observablehq/plot';
import type { Cell, TargetInfo } from 'infogain';
import { cellText, isMissing, whole } from '../text/format.js';
import { palette, type Swatch } from './palette.js';

/** A colour for each of the target's classes. Past the palette, the smaller ones share a grey. */
export class ClassColors {
  readonly legend: Swatch[];
  /** The classes that have a colour of their own. */
  readonly #own: number[];

  constructor(private readonly target: TargetInfo) {
    const { classes, counts, cuts } = target;
    const { classes: colors, neutral } = palette.value;
    const size = (index: number): number => counts[index] as number;
    this.#own = [...classes.keys()]
      .sort((a, b) => size(b) - size(a))
      .slice(0, colors.length)
      .sort((a, b) => a - b);
    // The bins of a numeric target have an order, which their colours show.
    const ordered = scale({
      color: { scheme: 'viridis', domain: [0, classes.length - 1], range: [0.22, 0.93] },
    });
    this.legend = this.#own.map((index, place) => ({
      label: classes[index] as string,
      color: (cuts ? ordered.apply(index) : colors[place]) as string,
    }));
    const others = classes.length - this.#own.length;
    if (others > 0) this.legend.push({ label: `${whole(others)} more`, color: neutral });
  }

  /** Counts by class as counts by colour. */
  stack(counts: readonly number[]): (Swatch & { count: number })[] {
    const own = this.#own.map((index) => counts[index] as number);
    const rest = sum(counts) - sum(own);
    return this.legend
      .map((swatch, place) => ({ ...swatch, count: own[place] ?? rest }))
      .filter(({ count }) => count > 0);
  }

  /** The colour of a row with this value of the target. */
  of(value: Cell): string | undefined {
    if (isMissing(value)) return undefined;
    const { cuts, classes } = this.target;
    const place = this.#own.findIndex((index) =>
      cuts ? Number(value) <= (cuts[index] ?? Infinity) : classes[index] === cellText(value),
    );
    return this.legend.at(place)?.color;
  }
}

export const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);
