import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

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
  const { outputFiles } = await build({
    absWorkingDir: demo,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.csv': 'text', '.svg': 'dataurl' },
    write: false,
    ...settings,
  });
  return outputFiles[0].text;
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

function singleFile(script, styles) {
  // In a script element, `<!--` changes how the end tag is found.
  const inline = script.replaceAll('<!--', '\\x3C!--');
  return page(
    `'sha256-${sha256(inline, 'base64')}'`,
    `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read('public/icon.svg'))}" />`,
    `<style>${styles}</style>`,
    `<script type="module">${inline}</script>`,
  );
}

async function siteFiles(script, styles) {
  const scriptName = `explorer-${fingerprint(script)}.js`;
  const stylesName = `explorer-${fingerprint(styles)}.css`;
  const index = page(
    "'self'",
    '<link rel="icon" href="icon.svg" />',
    '<link rel="manifest" href="manifest.webmanifest" />',
    `<link rel="stylesheet" href="${stylesName}" />`,
    `<script type="module" src="${scriptName}"></script>`,
  );
  const assets = {
    [scriptName]: script,
    [stylesName]: styles,
    'icon.svg': read('public/icon.svg'),
    'manifest.webmanifest': read('public/manifest.webmanifest'),
  };
  const SITE = JSON.stringify({
    version: fingerprint(index + Object.values(assets).join()),
    files: ['./', ...Object.keys(assets)],
    headers: isolationHeaders,
  });
  const worker = await bundle('offline/service-worker.ts', { define: { SITE } });
  return { ...assets, 'index.html': index, 'service-worker.js': worker };
}

/** Writes the site and the single file, which hold the same script and styles. */
export async function buildExplorer(folder = site) {
  const script = await bundle('src/main.tsx', { format: 'esm' });
  const styles = await bundle('src/styles/index.css', {
    target: ['chrome111', 'firefox115', 'safari16.4'],
  });
  const files = {
    ...(await siteFiles(script, styles)),
    'infogain.html': singleFile(script, styles),
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
