// Markdown tables, as docs/performance.md has them.

export const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3));

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export const printHead = (...cells) =>
  console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`);

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
