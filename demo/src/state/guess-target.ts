import {
  informationGain,
  type ColumnInfo,
  type RunOptions,
  type Summary,
  type Table,
} from 'infogain';
import { sampleRows } from './rows.js';

const anyOf = (words: string): RegExp =>
  new RegExp(
    `^(?:(?:is|has|was|will) )?(?:\\w+ )?(?:${words.replaceAll(' ', '|')})(?: (?:flag|label|yn|ind))?$`,
  );

/** Names that say "this is the target". */
const roleNames = /^(?:target|label|class|outcome|response|y)$/;
/** Events that people predict: `Churn`, `is_fraud`, `loan_default`. */
const eventNames = anyOf(
  'churn churned survived died death fraud fraudulent default defaulted attrition exited ' +
    'converted clicked bought purchased approved readmitted diagnosis disease stroke target',
);
/** Names that say so only as a whole: `marital_status` is a feature. */
const stateNames = /^(?:status|loan status|result)$/;
/** Amounts that people predict, which are as often features: `SalePrice`, `yield`. */
const amountNames = anyOf('price yield salary revenue sales');
/** `id`, `customer_id`, `Order No`, `row number`. */
const idNames = /(?:^| )(?:u?id|no|nr|number|key|index|serial)$/;

/** `SalePrice` and `sale_price` as `sale price`. */
const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();

/** Whole numbers that never repeat, and run in order, lie close or have one length, as 100234 and 958811. */
function lookLikeIds(values: readonly unknown[], rows: number): boolean {
  const numbers = values.filter((value): value is number => Number.isInteger(value));
  if (numbers.length < 10 || new Set(numbers).size < values.length) return false;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const rises = numbers.every((value, i) => value >= (numbers[i - 1] ?? least));
  const isOneLength = least >= 1e5 && String(least).length === String(most).length;
  return rises || most - least < 2 * rows || isOneLength;
}

/** The classes and rows that a column would have as the target, unless it is the only one. */
export async function summaryOf(
  table: Table,
  target: string,
  run: RunOptions,
): Promise<Summary | undefined> {
  const other = table.columns.find(({ name }) => name !== target);
  return other && informationGain(table, { ...run, target, features: [other.name] });
}

/** What a column would be as a target, unless it is constant, an ID or free text. */
async function asTarget(
  table: Table,
  { name }: ColumnInfo,
  run: RunOptions,
): Promise<'classes' | 'amount' | undefined> {
  const summary = await summaryOf(table, name, run);
  if (!summary) return undefined;
  const { target, rows } = summary;
  const classes = target.classes.length;
  if (classes < 2 || classes > Math.max(5, Math.min(rows / 3, 200))) return undefined;
  const values = [...((await sampleRows(table, [name], 1000, run)).get(name) ?? [])];
  if (lookLikeIds(values, table.rows)) return undefined;
  if (!target.cuts) return 'classes';
  return idNames.test(wordsOf(name)) ? undefined : 'amount';
}

const mostTries = 8;
/** In a wider table, the target is near one of its ends. */
const mostNamesRead = 1000;

/**
 * A column with a name like "target" or "churn", or a first one like "price"; or else the last, if it
 * holds classes; or else any like "price"; or else the last. It passes over what nobody predicts.
 */
export async function guessTarget(table: Table, run: RunOptions): Promise<string> {
  const { columns, rows } = table;
  const filled = [
    ...new Set([...columns.slice(0, mostNamesRead), ...columns.slice(-mostNamesRead)]),
  ]
    .filter(({ kind, missing }) => kind !== 'date' && missing <= rows / 2)
    .reverse();
  const words = filled.map(({ name }) => wordsOf(name));
  const named = (names: RegExp): ColumnInfo[] =>
    filled.filter((_, i) => names.test(words[i] ?? ''));
  const firstOf = async (candidates: ColumnInfo[]): Promise<[string, string] | []> => {
    for (const column of candidates.slice(0, mostTries)) {
      const sort = await asTarget(table, column, run);
      if (sort) return [column.name, sort];
    }
    return [];
  };
  const leading = named(amountNames).filter((column) => column === columns[0]);
  const [telling] = await firstOf([
    ...[roleNames, eventNames, stateNames].flatMap(named),
    ...leading,
  ]);
  if (telling !== undefined) return telling;
  const [last, sort] = await firstOf(filled);
  const [amount] = sort === 'classes' ? [] : await firstOf(named(amountNames));
  return amount ?? last ?? columns.at(-1)?.name ?? '';
}
