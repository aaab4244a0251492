import { chromium } from 'playwright-core';
import { findProgram } from '../../scripts/lib/shell.mjs';

/** A browser from the environment variable `setting`, or else from PATH. */
export function findBrowser(setting, ...names) {
  const path = process.env[setting] ?? findProgram(...names);
  if (path) return path;
  throw new Error(`These tests need ${names[0]}. Install it, or set ${setting} to its path.`);
}

export const launchChromium = (options = {}) =>
  chromium.launch({
    executablePath: findBrowser(
      'INFOGAIN_CHROMIUM',
      'chromium',
      'chromium-browser',
      'google-chrome',
    ),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--disable-gpu',
      '--no-first-run',
    ],
    ...options,
  });
