import { render } from 'preact';
import { App } from './shell/app.js';
import { installOffline } from './shell/offline.js';
import { openServedFile } from './shell/served-file.js';
import { hasWork } from './state/loading.js';

addEventListener('beforeunload', (event) => {
  if (hasWork()) event.preventDefault();
});

if ((await installOffline()) === 'reload') {
  location.reload();
} else {
  render(<App />, document.getElementById('app') as HTMLElement);
  openServedFile();
}
