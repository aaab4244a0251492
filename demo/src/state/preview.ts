import { computed } from '@preact/signals';
import { dataset } from './dataset.js';
import { Job } from './job.js';
import { firstRows } from './rows.js';
import { previewSearch, wantedPage } from './view.js';

export const previewRows = 20;
export const columnsAPage = 24;

/** The columns that match the search, and the page of them that is shown. */
export const previewed = computed(() => {
  const sought = previewSearch.value.trim().toLowerCase();
  const all = dataset.value?.table.columns ?? [];
  const matches = all.filter(({ name }) => name.toLowerCase().includes(sought));
  const pages = Math.ceil(matches.length / columnsAPage);
  const page = Math.max(0, Math.min(wantedPage.value, pages - 1));
  const first = page * columnsAPage;
  return {
    columns: matches.slice(first, first + columnsAPage),
    total: matches.length,
    page,
  };
});

export const preview = new Job(({ table }) => {
  const names = previewed.value.columns.map(({ name }) => name);
  return (run) => firstRows(table, names, previewRows, run);
});
