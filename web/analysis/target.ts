import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { kindOf } from '../input/types.js';
import { intervalLabels, showValue, type EngineBins } from './intervals.js';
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

/** See `describeTarget` in cpp/bindings/target.cpp. */
export interface EngineTarget {
  kind: number;
  rows: number;
  droppedRows: number;
  counts: Uint32Array;
  entropy: number;
  labels?: string[];
  values?: Float64Array;
  bins?: EngineBins;
  possibleClasses?: number;
}

export function targetInfo(name: string, target: EngineTarget, unit: Unit | undefined): TargetInfo {
  const { labels, values = [], bins } = target;
  const kind = kindOf(target.kind);
  return {
    name,
    classes: bins
      ? intervalLabels(bins, kind)
      : labels
        ? [...labels]
        : Array.from(values, (value) => showValue(value, kind)),
    counts: Array.from(target.counts),
    entropy: target.entropy / natsPer(unit),
    ...(bins && { cuts: Array.from(bins.cuts) }),
  };
}

export function targetWarnings(
  column: string,
  { counts, possibleClasses }: EngineTarget,
): Warning[] {
  if (counts.length === 1) {
    return [
      {
        code: 'one-class',
        message: `The target ${quote(column)} has only one class, so every score is 0.`,
        column,
      },
    ];
  }
  if (possibleClasses === undefined) return [];
  const message =
    `The target ${quote(column)} holds ${possibleClasses} distinct whole numbers, and was put into ${counts.length} bins. ` +
    `If they are classes, say so with \`types: { ${quote(column)}: 'categorical' }\`.`;
  return [{ code: 'target-binned', message, column }];
}
