import { computed } from '@preact/signals';
import { isDark } from '../state/theme.js';

export interface Swatch {
  label: string;
  color: string;
}

/** Real colours and not CSS variables, so that a saved chart keeps them. */
export interface Palette {
  ink: string;
  surface: string;
  accent: string;
  neutral: string;
  /** Okabe and Ito's colours, which readers with any colour vision tell apart. */
  classes: readonly string[];
  /** From none to much, in one hue. */
  ramp: readonly [string, string, string];
}

export const light: Palette = {
  ink: '#1b1f27',
  surface: '#ffffff',
  accent: '#2f6fd0',
  neutral: '#a9afba',
  classes: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#d9cb2a'],
  ramp: ['#f2f5fa', '#74a7ea', '#0f3a85'],
};

const dark: Palette = {
  ink: '#e8eaef',
  surface: '#191c22',
  accent: '#6aa3f5',
  neutral: '#687080',
  classes: ['#2a8fd4', '#e69f00', '#14b085', '#cc79a7', '#9bd4f5', '#e06a1a', '#f0e442'],
  ramp: ['#21262f', '#2a5ba8', '#b5d3ff'],
};

export const palette = computed(() => (isDark.value ? dark : light));
