import { listOf, satisfying, type Check } from '../common/checks.js';
import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { isDate } from '../input/cells.js';

/** In any order. The outer bins are always unbounded, so infinities are left out. */
export type Cuts = readonly (number | Date)[];

export const cutList: Check = listOf(
  satisfying(
    'a number or a Date',
    (cut) => (typeof cut === 'number' || isDate(cut)) && !Number.isNaN(Number(cut)),
  ),
);

export const tidyCuts = (cuts: Cuts): number[] =>
  [...new Set(cuts.map(Number))].filter(Number.isFinite).sort((a, b) => a - b);

export function refuseToCutLabels(column: string | undefined): never {
  refuseOptions(
    `\`cuts\` names column ${quote(column)}, which is categorical. If it holds numbers, say so in \`types\`.`,
    column,
  );
}
