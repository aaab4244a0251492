import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import type { TargetSummary } from '../runtime/operations.js';
import { intervalLabels, showValue } from './intervals.js';
import { natsPer, type Unit } from './units.js';

/** The target as it was used. */
export interface TargetInfo {
  /** The column's name, or `'target'` for a vector. */
  name: string;
  /** Its labels in sorted order, its numbers in rising order, or its intervals if it was binned. */
  classes: string[];
  /** The rows in each class. */
  counts: number[];
  entropy: number;
  /** Present only if it was binned. */
  cuts?: number[];
}

export function targetInfo(
  name: string,
  target: TargetSummary,
  unit: Unit | undefined,
): TargetInfo {
  const { kind, classes } = target;
  const counts = Array.from(target.counts);
  const entropy = target.entropy / natsPer(unit);
  if ('intervals' in classes) {
    const cuts = Array.from(classes.intervals.cuts);
    return { name, classes: intervalLabels(classes.intervals, kind), counts, entropy, cuts };
  }
  const numbers = Array.from(classes.values, (value) => showValue(value, kind));
  return { name, classes: numbers.concat(classes.labels), counts, entropy };
}

export function targetWarnings(column: string, { counts, classes }: TargetSummary): Warning[] {
  if (counts.length === 1) {
    return [
      {
        code: 'one-class',
        message: `The target ${quote(column)} has only one class, so every score is 0.`,
        column,
      },
    ];
  }
  const possibleClasses = 'intervals' in classes ? classes.possibleClasses : undefined;
  if (possibleClasses === undefined) return [];
  const message =
    `The target ${quote(column)} holds ${possibleClasses} distinct whole numbers, and was put into ${counts.length} bins. ` +
    `If they are classes, say so with \`types: { ${quote(column)}: 'categorical' }\`.`;
  return [{ code: 'target-binned', message, column }];
}
