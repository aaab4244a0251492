import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';

const demo = fileURLToPath(new URL('.', import.meta.url));
export const site = join(demo, 'dist');

/** What a page must be served with to have shared memory, and so threads. */
export const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const read = (file) => readFileSync(join(demo, file), 'utf8');
const sha256 = (text, encoding) => createHash('sha256').update(text).digest(encoding);
const fingerprint = (text) => sha256(text, 'hex').slice(0, 10);

async function bundle(entry, settings) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: demo,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.csv': 'text', '.html': 'text', '.svg': 'dataurl' },
    write: false,
    metafile: true,
    ...settings,
  });
  return { text: outputFiles[0].text, ...Object.values(metafile.outputs)[0] };
}

/** The page, under a policy by which the browser itself refuses any request to another origin. */
function page(scriptSource, ...tags) {
  const policy = [
    "default-src 'none'",
    `script-src ${scriptSource} 'wasm-unsafe-eval'`,
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const head = [`<meta http-equiv="Content-Security-Policy" content="${policy}" />`, ...tags];
  return read('index.html').replace(/<!--.*-->/, () => head.join('\n    '));
}

/** The page shows them on request. */
const notices = (licences) =>
  `<template id="licences">${licences.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</template>`;

function singleFile({ script, styles, licences }) {
  // In a script element, `<!--` changes how the end tag is found.
  const inline = script.replaceAll('<!--', '\\x3C!--');
  return page(
    `'sha256-${sha256(inline, 'base64')}'`,
    `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read('public/infogain.svg'))}" />`,
    `<style>${styles}</style>`,
    `<script type="module">${inline}</script>`,
    notices(licences),
  );
}

async function siteFiles({ script, styles, licences }) {
  const scriptName = `explorer-${fingerprint(script)}.js`;
  const stylesName = `explorer-${fingerprint(styles)}.css`;
  const index = page(
    "'self'",
    '<link rel="icon" href="infogain.svg" />',
    '<link rel="manifest" href="infogain.webmanifest" />',
    `<link rel="stylesheet" href="${stylesName}" />`,
    `<script type="module" src="${scriptName}"></script>`,
    notices(licences),
  );
  const assets = {
    [scriptName]: script,
    [stylesName]: styles,
    'infogain.svg': read('public/infogain.svg'),
    'infogain.webmanifest': read('public/infogain.webmanifest'),
  };
  const SITE = JSON.stringify({
    version: fingerprint(index + Object.values(assets).join()),
    assets: Object.keys(assets),
    mark: /<title>.*<\/title>/.exec(index)[0],
    headers: isolationHeaders,
  });
  const worker = await bundle('offline/service-worker.ts', { define: { SITE } });
  return {
    ...assets,
    'index.html': index,
    'service-worker.js': worker.text,
    'LICENSES.txt': licences,
  };
}

async function bundleParts() {
  const script = await bundle('src/main.tsx', { format: 'esm' });
  const styles = await bundle('src/styles/index.css', {
    target: ['chrome111', 'firefox115', 'safari16.4'],
  });
  return { script: script.text, styles: styles.text, licences: licencesOf(script) };
}

export const explorerAsOneFile = async () => singleFile(await bundleParts());

/** Writes the site and the single file, which hold the same script and styles. */
export async function buildExplorer(folder = site) {
  const parts = await bundleParts();
  const files = { ...(await siteFiles(parts)), 'infogain.html': singleFile(parts) };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
