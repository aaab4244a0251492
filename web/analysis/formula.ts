import { refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';

export interface Formula {
  target: string;
  /** In order. A term without a name is the dot: every column but the target. */
  terms: { sign: '+' | '-'; name?: string }[];
}

/** A name that R reads without backticks. It takes no `²` or `₂` for a digit, nor an accent for a letter. */
const plainName = /^(?:\p{L}|\.(?!\.?\d|\.*$))[\p{L}\d._]*$/u;
const reservedInR =
  /^(?:if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_(?:integer|real|character|complex)_)$/;

export function quoteName(name: string): string {
  return plainName.test(name) && !reservedInR.test(name)
    ? name
    : `\`${name.replace(/[`\\]/g, '\\$&')}\``;
}

export function parseFormula(formula: string): Formula {
  const refuse = (fault: string): never => {
    refuseOptions(
      `The formula ${quote(formula)} ${fault}. Write it like "y ~ .", "y ~ a + b" or "y ~ . - id", with backticks around a name that has spaces or symbols.`,
    );
  };
  const token =
    /\s*(?:`(?<quoted>(?:[^`\\]|\\[^])*)`|(?<bare>[\p{L}\p{M}\p{N}._]+)|(?<symbol>\S))/guy;
  const tokens = Array.from(formula.matchAll(token), ({ groups = {} }) => groups);

  const nameAt = (place: number): string | undefined => {
    const { quoted, bare, symbol } = tokens[place] ?? refuse('ends where a name should be');
    if (symbol)
      refuse(
        symbol === '`'
          ? 'has a backtick that is not closed'
          : `has ${quote(symbol)} where a name should be`,
      );
    return quoted?.replace(/\\([^])/g, '$1') ?? (bare === '.' ? undefined : bare);
  };

  const target = nameAt(0) ?? refuse('must start with the name of the target');
  if (tokens[1]?.symbol !== '~') refuse('needs a "~" after the target');
  const terms: Formula['terms'] = [];
  for (let place = 1; place < tokens.length; place += 2) {
    const { quoted, bare, symbol } = tokens[place] ?? {};
    const sign = place === 1 ? '+' : symbol;
    if (sign !== '+' && sign !== '-')
      return refuse(`has ${quote(quoted ?? bare ?? symbol)} where a "+" or "-" should be`);
    const name = nameAt(place + 1);
    terms.push(name === undefined ? { sign } : { sign, name });
  }
  return { target, terms };
}
