import type { Summary } from '../analysis/analysis.js';
import { counted } from '../common/wording.js';
import { line } from './table.js';
import { showCount, showShare } from './text.js';

/** `churn: 5,000 rows, 14.1% yes`. */
export function heading({ target, rows, droppedRows, groups, positive }: Summary): string {
  const facts = [counted(rows, 'row')];
  if (groups) facts[0] += ` in ${counted(groups.count, 'group')} by ${groups.name}`;
  if (positive !== undefined) {
    const positives = target.counts[target.classes.indexOf(positive)] as number;
    facts.push(`${showShare(positives / rows)} ${positive}`);
  } else if (!target.cuts) {
    facts.push(
      target.classes.length === 1 ? '1 class' : `${showCount(target.classes.length)} classes`,
    );
  }
  if (droppedRows > 0) facts.push(`${showCount(droppedRows)} more without a target`);
  return line(`${target.name}: ${facts.join(', ')}`);
}
