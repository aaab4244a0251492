import type { Cell } from 'infogain';
import type { JSX } from 'preact';
import type { Dataset } from '../../state/dataset.js';
import { columnsAPage, preview, previewed, previewRows } from '../../state/preview.js';
import { isMissing } from '../../state/rows.js';
import { target } from '../../state/settings.js';
import { previewSearch, wantedPage } from '../../state/view.js';
import { cellText, counted, shortened, whole } from '../../text/format.js';
import { bound, Search } from '../../ui/controls.js';
import { JobStatus } from '../../ui/job-view.js';
import { Pager } from '../../ui/pager.js';
import { KindSelect } from './kind-select.js';

function Finder(): JSX.Element {
  const { total, page } = previewed.value;
  return (
    <div class="actions">
      <Search label="Search columns" {...bound(previewSearch)} />
      <Pager
        noun="columns"
        page={page}
        size={columnsAPage}
        total={total}
        onChange={(to) => (wantedPage.value = to)}
      />
    </div>
  );
}

const shown = (cell: Cell): JSX.Element | string =>
  isMissing(cell) ? <i class="hint">missing</i> : shortened(cellText(cell), 60);

export function Preview({ dataset }: { dataset: Dataset }): JSX.Element {
  const { columns } = previewed.value;
  const values = preview.value;
  const rows = [...Array(Math.min(previewRows, dataset.table.rows)).keys()];
  return (
    <section class="card">
      <div class="heading">
        <h3>The first {counted(rows.length, 'row')}</h3>
        <Finder />
      </div>
      <JobStatus job={preview} doing="Fetching rows" />
      <div class="preview" role="region" aria-label="Preview" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, kind, missing }) => (
                <th key={name} scope="col" class={kind}>
                  <div class="title">
                    <span class="name" title={name}>
                      {name}
                    </span>
                    {name === target.value && <span class="badge accent">target</span>}
                  </div>
                  <KindSelect reading={dataset} name={name} kind={kind} />
                  <div class="hint">{missing > 0 ? whole(missing) : 'none'} missing</div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {columns.map(({ name, kind }) => (
                  <td class={kind}>{values && shown(values.get(name)?.[row])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {columns.length === 0 && <p class="hint">No column matches “{previewSearch.value}”.</p>}
    </section>
  );
}
