import { refuseOptions } from './errors.js';
import { quote, suggest, tagOf } from './wording.js';

/** Throws unless the value will do for the option of that name. */
export type Check = (value: unknown, name: string) => void;

/** A check for every option of a type, so that neither can gain one without the other. */
export type Checks<Options> = { readonly [Name in keyof Options]-?: Check };

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  tagOf(value) === 'Object';

function refuseValue(name: string, expected: string, value: unknown): never {
  refuseOptions(`\`${name}\` must be ${expected}, not ${quote(value)}.`);
}

/** Options that hold data or live objects, which are used as they are. */
const uncopied = new Set(['data', 'target', 'groups', 'signal']);

function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}

/**
 * Refuses unknown options and bad values. An option that is `undefined` is not given. It returns a
 * copy, so that the caller may change its own while the call runs.
 */
export function checkOptions<Options extends object>(
  options: Options | undefined,
  checks: Checks<NoInfer<Options>>,
  within?: string,
): Options {
  if (options === undefined) return {} as Options;
  if (!isRecord(options)) refuseValue(within ?? 'options', 'an object', options);
  const entries = Object.entries(options);
  for (const [key, value] of entries) {
    const name = within ? `${within}.${key}` : key;
    if (!Object.hasOwn(checks, key)) {
      const hint = suggest(key, Object.keys(checks));
      refuseOptions(`There is no option ${quote(name)}. ${hint}`);
    }
    if (value !== undefined) checks[key as keyof Options](value, name);
  }
  return Object.fromEntries(
    entries.map(([key, value]) => [key, uncopied.has(key) ? value : copyOf(value)]),
  ) as Options;
}

export const satisfying =
  (expected: string, test: (value: unknown) => boolean): Check =>
  (value, name) => {
    if (!test(value)) refuseValue(name, expected, value);
  };

export const oneOf =
  (choices: readonly string[]): Check =>
  (value, name) => {
    if (typeof value !== 'string')
      refuseValue(name, `one of ${choices.map(quote).join(', ')}`, value);
    if (choices.includes(value)) return;
    const message = `\`${name}\` cannot be ${quote(value)}. ${suggest(value, choices)}`;
    refuseOptions(message);
  };

export const wholeNumber = (least: number): Check =>
  satisfying(
    `a whole number of at least ${least}`,
    (value) => Number.isSafeInteger(value) && (value as number) >= least,
  );

export const listOf =
  (check: Check): Check =>
  (value, name) => {
    if (!Array.isArray(value)) refuseValue(name, 'an array', value);
    for (let i = 0; i < value.length; i++) check(value[i], `${name}[${i}]`);
  };

export const recordOf =
  (check: Check): Check =>
  (value, name) => {
    if (!isRecord(value)) refuseValue(name, 'an object with a key a column', value);
    for (const [key, item] of Object.entries(value)) check(item, `${name}[${quote(key)}]`);
  };

export const aString: Check = /* @__PURE__ */ satisfying(
  'a string',
  (value) => typeof value === 'string',
);
export const aShare: Check = /* @__PURE__ */ satisfying(
  'a number above 0 and at most 1',
  (value) => typeof value === 'number' && value > 0 && value <= 1,
);

export const aBoolean: Check = /* @__PURE__ */ satisfying(
  'true or false',
  (value) => typeof value === 'boolean',
);
export const aFunction: Check = /* @__PURE__ */ satisfying(
  'a function',
  (value) => typeof value === 'function',
);
