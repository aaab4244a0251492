import { render } from 'preact';
import { App } from './shell/app.js';
import { installOffline } from './shell/offline.js';

if ((await installOffline()) === 'reload') location.reload();
else render(<App />, document.getElementById('app') as HTMLElement);
