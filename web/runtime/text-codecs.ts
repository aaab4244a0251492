// The build puts these in place of the globals of the same names, which libraries use too.

import { builtIn } from './node.js';

/** jsdom hides these two globals, which Node also has in a module. */
const codec = <Name extends 'TextDecoder' | 'TextEncoder'>(name: Name): (typeof globalThis)[Name] =>
  ((builtIn('node:util') as typeof globalThis | undefined) ?? globalThis)[name];

export const TextDecoder = /* @__PURE__ */ codec('TextDecoder');
export const TextEncoder = /* @__PURE__ */ codec('TextEncoder');
