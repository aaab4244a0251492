// What differs from one database to another. Every argument and result here is SQL.

/** `'standard'` runs in SQLite, Postgres and DuckDB alike. The others say dates more briefly. */
export type SqlDialect = 'standard' | 'sqlite' | 'postgres' | 'duckdb';

export interface Dialect {
  /** A date, as something that compares rightly with the text `2024-03-01 12:00:00.000`. */
  time(date: string): string;
  /** From 0. */
  hour(date: string): string;
  /** From 1 for Monday. */
  weekday(date: string): string;
  month(date: string): string;
  /** Whether a number can be NaN, which is then above every cut. */
  hasNaN: boolean;
}

export const asText = (value: string): string => `CAST(${value} AS VARCHAR)`;
const asInteger = (value: string): string => `CAST(${value} AS INTEGER)`;

/** Digits of an ISO date's text. A date without a time has an hour of 0. */
const digits = (date: string, from: number, count: number): string =>
  asInteger(`'0' || SUBSTR(${asText(date)}, ${from}, ${count})`);

/** The three share no function on dates, but each can show a date as ISO text. */
const standard: Dialect = {
  time: (date) => `SUBSTR(REPLACE(REPLACE(${asText(date)}, 'T', ' '), 'Z', ''), 1, 23)`,
  hour: (date) => digits(date, 12, 2),
  month: (date) => digits(date, 6, 2),
  // Gauss's rule, for years that start in March. It needs no division, on which the three differ.
  weekday(date) {
    const month = digits(date, 6, 2);
    const year = `(${digits(date, 1, 4)} - CASE WHEN ${month} < 3 THEN 1 ELSE 0 END)`;
    const ofYear = `5 * (${year} % 4) + 4 * (${year} % 100) + 6 * (${year} % 400)`;
    const ofMonth = asInteger(`SUBSTR('621462403513', ${month}, 1)`);
    return `(${ofYear} + ${ofMonth} + ${digits(date, 9, 2)}) % 7 + 1`;
  },
  hasNaN: true,
};

const sqlite: Dialect = {
  time: (date) => `strftime('%Y-%m-%d %H:%M:%f', ${date})`,
  hour: (date) => asInteger(`strftime('%H', ${date})`),
  month: (date) => asInteger(`strftime('%m', ${date})`),
  weekday: (date) => `(strftime('%w', ${date}) + 6) % 7 + 1`,
  hasNaN: false,
};

const timestamp = (date: string): string => `CAST(${date} AS TIMESTAMP)`;

const postgres: Dialect = {
  time: (date) => `date_trunc('milliseconds', ${timestamp(date)})`,
  hour: (date) => `EXTRACT(HOUR FROM ${timestamp(date)})`,
  month: (date) => `EXTRACT(MONTH FROM ${timestamp(date)})`,
  weekday: (date) => `EXTRACT(ISODOW FROM ${timestamp(date)})`,
  hasNaN: true,
};

export const dialects: Record<SqlDialect, Dialect> = {
  standard,
  sqlite,
  postgres,
  duckdb: postgres,
};
