import type { JSX } from 'preact';
import logo from '../../public/icon.svg';
import { samples } from '../samples/index.js';
import { dataset } from '../state/dataset.js';
import { load } from '../state/loading.js';
import { isDark } from '../state/theme.js';
import { counted } from '../text/format.js';
import { Button } from '../ui/controls.js';
import { OpenFile } from './open-file.js';
import { Threads } from './threads.js';

function SampleMenu(): JSX.Element {
  const choose = (menu: HTMLSelectElement): void => {
    const sample = samples[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (sample) void load(sample);
  };
  return (
    <select
      class="menu"
      aria-label="Samples"
      onChange={({ currentTarget }) => choose(currentTarget)}
    >
      <option hidden>Samples</option>
      {samples.map(({ title }) => (
        <option>{title}</option>
      ))}
    </select>
  );
}

export function Header(): JSX.Element {
  const { source, table } = dataset.value ?? {};
  return (
    <header class="masthead">
      <div class="brand">
        <img src={logo} alt="" width={24} height={24} />
        infogain
      </div>
      {source && table && (
        <>
          <div class="file">
            <h1 class="name">{source.name}</h1>
            <span>
              {counted(table.rows, 'row')} × {counted(table.columns.length, 'column')}
            </span>
          </div>
          <div class="actions">
            <OpenFile>Open</OpenFile>
            <SampleMenu />
          </div>
        </>
      )}
      <div class="corner">
        <Threads />
        <Button
          look="quiet"
          icon={isDark.value ? 'sun' : 'moon'}
          label={`Switch to the ${isDark.value ? 'light' : 'dark'} theme`}
          onClick={() => (isDark.value = !isDark.value)}
        />
      </div>
    </header>
  );
}
