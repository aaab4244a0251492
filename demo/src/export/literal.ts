const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A string that stays one wherever the code is pasted, in a script element too. */
const stringLiteral = (text: string): string =>
  JSON.stringify(text).replace(/[<\u2028-\u202e\u2066-\u2069]/g, escaped);

function key(name: string): string {
  // Unless it is computed, this key sets the prototype.
  if (name === '__proto__') return '["__proto__"]';
  return /^[a-z_]\w*$/i.test(name) ? name : stringLiteral(name);
}

/** `a: 1`, `b: "x"`: an object's entries as JavaScript source. */
export const entries = (object: object): string[] =>
  Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${key(name)}: ${literal(value)}`);

/** Plain data as JavaScript source. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  return typeof value === 'object' && value ? `{ ${entries(value).join(', ')} }` : String(value);
}
