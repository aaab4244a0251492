import type { JSX } from 'preact';
import { dataset } from '../state/dataset.js';
import { DropTarget } from './drop-target.js';
import { Header } from './header.js';
import { LoadStatus } from './load-status.js';
import { Welcome } from './welcome.js';
import { Workspace } from './workspace.js';

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main>
        <LoadStatus />
        {dataset.value ? <Workspace dataset={dataset.value} /> : <Welcome />}
      </main>
      <DropTarget />
    </>
  );
}
