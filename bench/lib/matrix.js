// Every function on every form of data. It runs in Node and, bundled, in a page.
import { tableFromArrays } from '@uwdata/flechette';
import { table as arqueroTable } from 'arquero';
import { loadTable } from 'infogain';
import { everyFunction, noisyTable } from '../../tests/support/every-function.js';
import { times } from '../../tests/support/random.js';
import { toSparse } from '../../tests/support/sparse.js';
import { race } from './timing.js';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

async function formsOf(columns) {
  const names = Object.keys(columns);
  const matrix = times(columns.y.length, (row) => names.map((name) => columns[name][row]));
  const rows = matrix.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
  return {
    'typed columns': columns,
    'plain columns': mapValues(columns, (column) => Array.from(column)),
    rows,
    'rows of strings': rows.map((row) => mapValues(row, String)),
    matrix,
    Arrow: tableFromArrays(columns),
    Arquero: arqueroTable(columns),
    sparse: { ...toSparse(matrix, 'csc'), names },
    Blob: new Blob([[names, ...matrix].join('\n')]),
    Table: await loadTable(columns),
  };
}

/** A Markdown table of milliseconds a call. */
export async function timeMatrix(rows, columns) {
  const forms = await formsOf(
    mapValues(noisyTable(rows, columns), (column) => column.map((x) => Math.round(x * 1e4) / 1e4)),
  );
  const inMatrix = { target: `x${columns}` };
  const calls = rows < 1000 ? 20 : 1;
  const lines = [
    `| ${rows} x ${columns} | ${Object.keys(forms).join(' | ')} |`,
    '|---'.repeat(Object.keys(forms).length + 1) + '|',
  ];
  for (const [name, run] of Object.entries(everyFunction)) {
    const contenders = mapValues(forms, (data) => async () => {
      const options =
        data !== forms.matrix || name === 'associationMatrix'
          ? {}
          : { ...inMatrix, ...(name === 'describeFeature' && { feature: 'x0' }) };
      for (let i = 0; i < calls; i++) await run(data, options);
    });
    const medians = await race(contenders, { rounds: 1, collect: false });
    lines.push(
      `| \`${name}\` | ${Object.values(medians)
        .map((time) => Number((time / calls).toPrecision(2)))
        .join(' | ')} |`,
    );
  }
  forms.Table.dispose();
  return lines.join('\n');
}
