import { parseArgs } from 'node:util';
import { quote, suggest } from '../common/wording.js';
import { flagOf, UsageError, type Flags } from './flags.js';

export interface Arguments {
  /** What is not a flag. */
  operands: string[];
  /** By their names in the API, which checks their values. */
  options: Record<string, unknown>;
}

export function parseArguments(args: string[], flags: Flags): Arguments {
  const optionOf = new Map(Object.keys(flags).map((option) => [flagOf(option), option]));
  const types = Object.entries(flags).map(
    ([option, { value }]) =>
      [flagOf(option).slice(2), { type: value ? 'string' : 'boolean' }] as const,
  );
  // Its strict mode would refuse `--missing -999`.
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });

  const texts = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = `--${token.name.replace(/^no-/, '')}`;
    const isOff = token.name.startsWith('no-');
    const option = optionOf.get(flag);
    const needsValue = option !== undefined && flags[option]?.value !== undefined;
    if (option === undefined || (isOff && needsValue && option !== 'groups'))
      throw new UsageError(
        `There is no flag ${quote(token.rawName)} here. ${suggest(flag, [...optionOf.keys()])}`,
      );
    if (
      needsValue &&
      !isOff &&
      (token.value === undefined || (!token.inlineValue && token.value.startsWith('--')))
    )
      throw new UsageError(`${flag} needs a value.`);
    texts.set(option, [...(texts.get(option) ?? []), isOff ? 'false' : (token.value ?? 'true')]);
  }
  const options = Array.from(
    texts,
    ([option, given]) => [option, flags[option]?.read(given, flagOf(option))] as const,
  );
  return { operands: positionals, options: Object.fromEntries(options) };
}

/** Rewords a message of the API: `` `method: 'optimal'` `` becomes `--method optimal`. */
export const inFlags = (message: string, flags: Flags): string =>
  message.replace(/`(?:csv\.)?(\w+)(?:: ([^`]+))?`/g, (whole, option: string, value?: string) => {
    if (!Object.hasOwn(flags, option)) return whole;
    const flag = flagOf(option);
    if (value === undefined || value === 'true') return flag;
    if (value === 'false') return `--no-${flag.slice(2)}`;
    const plain = value
      .replace(/^\{ (.*): (.*) \}$/, '$1=$2')
      .replace(/^\[(.*)\]$/, (_, items: string) => items.replace(/(['"]), /g, '$1,'));
    return `${flag} ${plain.replace(/(['"])([\w.-]+)\1/g, '$2')}`;
  });
