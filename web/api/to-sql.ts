import {
  binOutputs,
  checkModel,
  refuseModel,
  type BinOutput,
  type DiscretizerModel,
} from '../analysis/discretizer-model.js';
import { checkOptions, oneOf, satisfying, type Checks } from '../common/checks.js';
import { binningExpression } from '../sql/binning.js';
import { dialects, type SqlDialect } from '../sql/dialects.js';
import { sqlName } from '../sql/literals.js';

export interface SqlOptions {
  /** The table's name, or its parts such as `['risk', 'loans']`: `'data'` by default. */
  table?: string | readonly string[];
  /** `'label'` by default. */
  as?: BinOutput;
  /** `'standard'` by default. */
  dialect?: SqlDialect;
}

const isName = (value: unknown): boolean => typeof value === 'string' && /^[^\0]+$/.test(value);

const checks: Checks<SqlOptions> = {
  table: satisfying(
    "a table's name, or an array of its parts",
    (value) =>
      isName(value) ||
      (Array.isArray(value) && value.length > 0 && Array.from(value).every(isName)),
  ),
  as: oneOf(binOutputs),
  dialect: oneOf(Object.keys(dialects)),
};

/**
 * A `SELECT` that bins a table's rows as `applyDiscretizer` would, with one expression for each of
 * the model's columns. It has no semicolon, so that it can stand in a longer statement.
 *
 * @example
 * db.exec(`CREATE VIEW scored AS ${toSql(model, { table: 'loans', as: 'woe' })}`);
 */
export function toSql(model: DiscretizerModel, options?: SqlOptions): string {
  const { table = 'data', as = 'label', dialect = 'standard' } = checkOptions(options, checks);
  const { columns } = checkModel(model);
  if (columns.length === 0) refuseModel('has no columns, so there is nothing to select');
  const parts = [table].flat().map(sqlName);
  const expressions = columns.map((column) => {
    const name = sqlName(column.name);
    // Without its table, SQLite would take the name of a column that is not there for a text.
    const source = `${parts.at(-1)}.${name}`;
    return `${binningExpression(source, column, as, dialects[dialect])} AS ${name}`;
  });
  return `SELECT\n${expressions.join(',\n')}\nFROM ${parts.join('.')}`;
}
