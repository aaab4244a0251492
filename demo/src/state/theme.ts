import { signal } from '@preact/signals';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** It follows the system until the user switches it. */
export const isDark = signal(prefersDark.matches);
prefersDark.addEventListener('change', ({ matches }) => (isDark.value = matches));
isDark.subscribe((dark) => (document.documentElement.dataset.theme = dark ? 'dark' : 'light'));
