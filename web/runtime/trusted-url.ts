interface Policy {
  createScriptURL(url: string): string;
}

interface TrustedTypes {
  createPolicy(name: string, rules: Policy): Policy;
}

const unchanged: Policy = { createScriptURL: (url) => url };
let policy: Policy | undefined;

function createPolicy(): Policy {
  try {
    const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
    return trustedTypes?.createPolicy('infogain', unchanged) ?? unchanged;
  } catch {
    // The page does not list the name. It may still have a default policy, or require none.
    return unchanged;
  }
}

/** The URL of the engine's own script, as a page that requires Trusted Types will take it. */
export const trustedUrl = (url: string): string => (policy ??= createPolicy()).createScriptURL(url);
