// Which way a column moves the target, and how far.

import { satisfying, type Checks } from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';
import { quote, suggest } from '../common/wording.js';
import type { EffectEstimate } from '../runtime/operations.js';
import { evidenceChecks, type EvidenceOptions } from './options.js';
import type { TargetInfo } from './target.js';

export interface EffectOptions extends EvidenceOptions {
  /** The class whose rate is reported: by default the rarer of two, or the later if they are equal. */
  positive?: string | number | boolean;
}

export const effectChecks: Checks<EffectOptions> = {
  ...evidenceChecks,
  positive: satisfying('a class of the target', (value) =>
    ['string', 'number', 'boolean'].includes(typeof value),
  ),
};

/** How the rate of the positive class, or a numeric target, goes as a column rises. */
export type Direction = 'rising' | 'falling' | 'peak' | 'dip' | 'mixed';

/** What the target is in some rows. It is empty if there are none. */
export interface Effect {
  /** The share of them that are of the `positive` class, if there is one. */
  rate?: number;
  /** Otherwise, for a target of numbers, its mean. */
  mean?: number;
  /** Its 95% confidence interval. */
  interval?: [number, number];
}

export interface PositiveClass {
  name: string;
  /** Its place among the target's classes. */
  place: number;
  isOneOfTwo: boolean;
}

export function positiveClassOf(
  { name, classes, counts, cuts }: TargetInfo,
  wanted: EffectOptions['positive'],
): PositiveClass | undefined {
  const at = (place: number): PositiveClass => ({
    name: classes[place] as string,
    place,
    isOneOfTwo: classes.length === 2,
  });
  if (wanted === undefined) {
    if (cuts || classes.length !== 2) return undefined;
    return at((counts[0] as number) < (counts[1] as number) ? 0 : 1);
  }
  if (cuts) {
    refuseOptions(
      `\`positive\` names a class, but the target ${quote(name)} is taken as numbers. If they are classes, say so with \`types: { ${quote(name)}: 'categorical' }\`.`,
      name,
    );
  }
  const text = String(wanted).trim().normalize();
  // The reader takes TRUE and True for one class.
  const isBoolean = /^(true|false)$/i.test(text);
  let place = classes.indexOf(text);
  if (place < 0 && isBoolean)
    place = classes.findIndex((label) => label.toLowerCase() === text.toLowerCase());
  if (place < 0)
    refuseOptions(
      `\`positive\` is ${quote(wanted)}, which is no class of the target ${quote(name)}. ${suggest(text, classes)}`,
      name,
    );
  return at(place);
}

/** In the order of the engine's `Direction`, which is about the second of two classes. */
export function directionNames(
  positive: PositiveClass | undefined,
): readonly (Direction | undefined)[] {
  if (positive && !positive.isOneOfTwo) return [];
  return positive?.place === 0
    ? [undefined, 'falling', 'rising', 'dip', 'peak', 'mixed']
    : [undefined, 'rising', 'falling', 'peak', 'dip', 'mixed'];
}

export function effectOf(
  estimate: EffectEstimate | undefined,
  positive: PositiveClass | undefined,
): Effect {
  if (!estimate || Number.isNaN(estimate.value)) return {};
  return { [positive ? 'rate' : 'mean']: estimate.value, interval: [estimate.low, estimate.high] };
}
