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

type Sort = 'classes' | 'amount';

const sampleSize = 1000;

/** What a column would be as a target, unless it is constant, an ID or free text. */
async function asTarget(
  table: Table,
  { name }: ColumnInfo,
  run: RunOptions,
): Promise<Sort | undefined> {
  const summary = await summaryOf(table, name, run);
  if (!summary) return undefined;
  const { target, rows } = summary;
  const classes = target.classes.length;
  if (classes < 2 || classes > Math.max(5, Math.min(rows / 3, 200))) return undefined;
  const values = [...((await sampleRows(table, [name], sampleSize, run)).get(name) ?? [])];
  if (lookLikeIds(values, table.rows)) return undefined;
  if (!target.cuts) return 'classes';
  return idNames.test(wordsOf(name)) ? undefined : 'amount';
}

const neighbours = 5;

/** Whether a column is just one more of the numbers before it: they all span about the same range. */
async function endsARun(table: Table, column: ColumnInfo, run: RunOptions): Promise<boolean> {
  const place = table.columns.indexOf(column);
  const stretch = table.columns.slice(Math.max(0, place - neighbours), place + 1);
  if (stretch.length <= neighbours || stretch.some(({ kind }) => kind !== 'numeric')) return false;
  const names = stretch.map(({ name }) => name);
  const samples = [...(await sampleRows(table, names, sampleSize, run)).values()].map((values) => [
    ...new Set([...values].map(Number).filter(Number.isFinite)),
  ]);
  const own = samples.pop() ?? [];
  const [low, high] = [Math.min(...own), Math.max(...own)];
  const isAlike = (values: number[]): boolean => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const shared = Math.min(high, most) - Math.max(low, least);
    return shared > (Math.max(high, most) - Math.min(low, least)) / 2;
  };
  // A 0 or 1 is as likely the target after other such columns as anywhere.
  return own.length > 2 && samples.every(isAlike);
}

const mostTries = 8;
/** In a wider table, the target is near one of its ends. */
const mostNamesRead = 1000;

/**
 * A column with a name like "target" or "churn", or a first one like "price"; or else any like
 * "price", unless the last holds classes; or else the last, unless it looks like a feature and the
 * first holds classes. It passes over what nobody predicts.
 */
export async function guessTarget(table: Table, run: RunOptions): Promise<string> {
  const { columns, rows } = table;
  const filled = [
    ...new Set([...columns.slice(0, mostNamesRead), ...columns.slice(-mostNamesRead)]),
  ].filter(({ kind, missing }) => kind !== 'date' && missing <= rows / 2);
  const words = filled.map(({ name }) => wordsOf(name));
  const named = (names: RegExp): ColumnInfo[] =>
    filled.filter((_, i) => names.test(words[i] ?? '')).reverse();
  const firstOf = async (candidates: ColumnInfo[]): Promise<[ColumnInfo, Sort] | []> => {
    for (const column of candidates.slice(0, mostTries)) {
      const sort = await asTarget(table, column, run);
      if (sort) return [column, sort];
    }
    return [];
  };
  const leading = named(amountNames).filter((column) => column === columns[0]);
  const [telling] = await firstOf([
    ...[roleNames, eventNames, stateNames].flatMap(named),
    ...leading,
  ]);
  if (telling) return telling.name;

  const [last, lastSort] = await firstOf(filled.toReversed());
  const [amount] = lastSort === 'classes' ? [] : await firstOf(named(amountNames));
  if (amount) return amount.name;
  const [first, firstSort] = await firstOf(filled);
  const isFirst =
    firstSort === 'classes' &&
    first?.missing === 0 &&
    (!last || last.missing > 0 || (await endsARun(table, last, run)));
  return (isFirst ? first : (last ?? columns.at(-1)))?.name ?? '';
}
