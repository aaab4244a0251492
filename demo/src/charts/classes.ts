import { scale } from '@observablehq/plot';
import type { Cell, TargetInfo } from 'infogain';
import { isMissing } from '../state/rows.js';
import { cellText, whole } from '../text/format.js';
import { classNames } from '../text/intervals.js';
import { palette, type Swatch } from './palette.js';

/** Whether a target's classes are bins, or numbers such as ratings. */
export const isOrdered = ({ cuts, classes }: TargetInfo): boolean =>
  cuts !== undefined ||
  (classes.length > 2 &&
    classes.every((name, i) => Number(name) > Number(classes[i - 1] ?? '-Infinity')));

/**
 * A colour for each of the target's classes. Those with an order lie on a ramp. Of others, the
 * smaller ones share a grey once the palette is used up.
 */
export class ClassColors {
  readonly legend: Swatch[];
  readonly isRamp: boolean;
  /** The classes that have a colour of their own. */
  readonly #own: number[];

  constructor(
    private readonly target: TargetInfo,
    { classes: colors, neutral } = palette.value,
  ) {
    const { classes, counts } = target;
    const size = (index: number): number => counts[index] as number;
    this.isRamp = isOrdered(target);
    this.#own = [...classes.keys()]
      .sort((a, b) => size(b) - size(a))
      .slice(0, this.isRamp ? undefined : colors.length)
      .sort((a, b) => a - b);
    const ramp = scale({
      color: { scheme: 'viridis', domain: [0, classes.length - 1], range: [0.15, 0.95] },
    });
    const names = classNames(target);
    this.legend = this.#own.map((index, place) => ({
      label: names[index] as string,
      color: (this.isRamp ? ramp.apply(index) : colors[place]) as string,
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
