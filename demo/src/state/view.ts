// Where the user is, and what they are looking at there.

import { signal } from '@preact/signals';
import type { Scores } from 'infogain';

export type View = 'ranking' | 'select' | 'associations' | 'interactions' | 'data' | 'export';

/** The figures that a column has. */
export type Figure = keyof Scores | 'qValue';

export interface Order {
  by: 'rank' | 'attribute' | 'stability' | Figure;
  falling: boolean;
}

export const byRank: Order = { by: 'rank', falling: false };

export const view = signal<View>('ranking');
/** The column that was opened. Until one is, the first in the list is shown. */
export const opened = signal<string>();
export const search = signal('');
/** It holds only while the list has that column. */
export const wantedOrder = signal(byRank);
export const showsAllScores = signal(false);
export const showsStability = signal(false);
/** The column of which the side panel shows every label. */
export const unfolded = signal<string>();
/** Columns that the heat map shows besides the top ones. */
export const pinned = signal<readonly string[]>([]);
/** The messages of the warnings that were put away. */
export const dismissed = signal<ReadonlySet<string>>(new Set());
export const previewSearch = signal('');
export const wantedPage = signal(0);

export function openColumn(name: string): void {
  opened.value = name;
  search.value = '';
  view.value = 'ranking';
}

export function resetView(): void {
  view.value = 'ranking';
  opened.value = undefined;
  search.value = '';
  wantedOrder.value = byRank;
  showsStability.value = false;
  unfolded.value = undefined;
  pinned.value = [];
  dismissed.value = new Set();
  previewSearch.value = '';
  wantedPage.value = 0;
}
