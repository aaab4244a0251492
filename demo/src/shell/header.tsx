import type { JSX } from 'preact';
import logo from '../../public/infogain.svg';
import { dataset } from '../state/dataset.js';
import { isDark, switchTheme } from '../state/theme.js';
import { counted } from '../text/format.js';
import { Button } from '../ui/controls.js';
import { OpenFile } from './open-file.js';
import { TableMenu } from './table-menu.js';
import { Threads } from './threads.js';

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
            <TableMenu />
          </div>
        </>
      )}
      <div class="corner">
        <Threads />
        <Button
          look="quiet"
          icon={isDark.value ? 'sun' : 'moon'}
          label={`Switch to the ${isDark.value ? 'light' : 'dark'} theme`}
          onClick={switchTheme}
        />
      </div>
    </header>
  );
}
