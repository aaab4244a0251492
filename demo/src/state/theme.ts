import { signal } from '@preact/signals';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const key = 'infogain-theme';

/** A browser that is set to keep nothing throws on any use of its storage. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function wantsDark(): boolean {
  const chosen = withStorage((storage) => storage.getItem(key));
  return chosen ? chosen === 'dark' : prefersDark.matches;
}

/** It follows the system, unless the user has switched it to the other theme. */
export const isDark = signal(wantsDark());
prefersDark.addEventListener('change', () => (isDark.value = wantsDark()));
isDark.subscribe((dark) => (document.documentElement.dataset.theme = dark ? 'dark' : 'light'));

export function switchTheme(): void {
  const dark = (isDark.value = !isDark.value);
  withStorage((storage) =>
    dark === prefersDark.matches
      ? storage.removeItem(key)
      : storage.setItem(key, dark ? 'dark' : 'light'),
  );
}
