// Builds the explorer and serves it on localhost, on PORT if that is set.
import { fail } from './lib/shell.mjs';

const { PORT } = process.env;
if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65535))
  fail(`PORT must be a number from 0 to 65535, not "${PORT}".`);

await import('./build-demo.mjs');
const { isolationHeaders, site } = await import('../demo/build.mjs');
const { preview } = await import('vite');

const { httpServer } = await preview({
  configFile: false,
  appType: 'mpa',
  build: { outDir: site },
  preview: {
    host: '127.0.0.1',
    // Not Vite's own, where the page's service worker would meet other projects.
    port: Number(PORT || 4636),
    strictPort: Boolean(PORT),
    headers: isolationHeaders,
  },
}).catch((error) => fail(`${error.message}. Set PORT to another port.`));

console.log(`The explorer is at http://localhost:${httpServer.address().port}/`);
