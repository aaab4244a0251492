import { quoteName } from '../analysis/formula.js';
import { aString, listOf } from '../common/checks.js';
import { InfogainError } from '../common/errors.js';

/**
 * A formula for R or for the `formula` option, with backticks on the names that need them.
 *
 * @example
 * toFormula(['unit price', 'age'], 'y'); // 'y ~ `unit price` + age'
 */
export function toFormula(attributes: readonly string[], target: string): string {
  listOf(aString)(attributes, 'attributes');
  aString(target, 'target');
  if (attributes.length === 0)
    throw new InfogainError('no-features', 'A formula needs at least one attribute.');
  return `${quoteName(target)} ~ ${attributes.map(quoteName).join(' + ')}`;
}
