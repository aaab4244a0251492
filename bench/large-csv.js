// Ranks a large CSV and prints the time and peak memory. It reads /proc, so it needs Linux.
// node bench/large-csv.js [node|chromium] [gigabytes]
import {
  appendFileSync,
  mkdtempSync,
  openAsBlob,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rankFeatures } from 'infogain';
import { root } from '../scripts/lib/shell.mjs';
import { launchChromium } from '../tests/support/browser.js';
import { seeded } from '../tests/support/random.js';
import { isolationHeaders, serve } from '../tests/support/server.js';
import { csvShapes, makeCsv } from './lib/csv-files.js';

const [host = 'node', gigabytes = '1'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'infogain-'));
const { header, body } = makeCsv(csvShapes.numeric, 10e6);
const repeats = Math.round((gigabytes * 1e9) / body.length);

const peakBytes = (pid) =>
  1024 * readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1];

/** The same rows again and again, each time with a fresh target: the first cell's sign, with noise. */
function writeFile() {
  const random = seeded(1);
  const path = join(folder, 'large.csv');
  writeFileSync(path, header);
  for (let i = 0; i < repeats; i++) {
    for (let start = 0, end; (end = body.indexOf(10, start)) > 0; start = end + 1)
      body[end - 1] = 48 + ((body[start] === 45) ^ (random.below(5) === 0));
    appendFileSync(path, body);
  }
  return path;
}

/** Runs in Node and in the page alike. */
async function measure(rank, blob) {
  let reports = 0;
  const readingsEndAt = [];
  let longestPause = 0;
  let tick = performance.now();
  const start = tick;
  const timer = setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - tick);
    tick = performance.now();
  }, 4);
  const onProgress = ({ phase, done, total }) => {
    reports++;
    if (phase === 'reading' && done === total)
      readingsEndAt.push(Math.round(performance.now() - start) / 1000);
  };
  const { rows, features } = await rank(blob, { target: 'y', onProgress });
  clearInterval(timer);
  return {
    seconds: (performance.now() - start) / 1000,
    rows,
    best: features[0].attribute,
    typedMB: (rows * 8 * (features.length + 1)) / 1e6,
    readingsEndAt,
    reports,
    longestPauseMs: longestPause,
  };
}

async function inNode() {
  const blob = await openAsBlob(writeFile());
  return { ...(await measure(rankFeatures, blob)), peakMB: peakBytes('self') / 1e6 };
}

/** The peak is that of the page's process, with its workers. */
async function inChromium() {
  const pages = { '/index.html': '<input type="file">' };
  const server = await serve(root, { headers: isolationHeaders, pages });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.setInputFiles('input', writeFile());
    const result = await page.evaluate(`import('/dist/esm/index.js').then(({ rankFeatures }) =>
      (${measure})(rankFeatures, document.querySelector('input').files[0]))`);
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const peaks = processInfo
      .filter(({ type }) => type === 'renderer')
      .map(({ id }) => peakBytes(id));
    return { ...result, peakMB: Math.max(...peaks) / 1e6 };
  } finally {
    await browser.close();
    await server.close();
  }
}

try {
  const fileMB = (header.length + repeats * body.length) / 1e6;
  console.log({ host, fileMB, ...(await (host === 'node' ? inNode() : inChromium())) });
} finally {
  rmSync(folder, { recursive: true });
}
