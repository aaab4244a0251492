// npm run bench [name...]: a suite times infogain beside a peer, in this one process, and a study
// measures the quality of its answers. With no name it runs every suite.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const namesIn = (folder) =>
  readdirSync(new URL(folder, import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : namesIn('suites');
const studies = chosen.filter((name) => namesIn('studies').includes(name));
const suites = chosen.filter((name) => !studies.includes(name));

const milliseconds = (time) => `${Number(time.toPrecision(3))} ms`;

/** A ratio, marked if it falls short of its target. */
function cell(peerTime, time, target) {
  if (time === undefined) return '';
  const ratio = peerTime / time;
  const verdict = target
    ? `; target ${target.toPrecision(2)}x${ratio < target ? ', MISSED' : ''}`
    : '';
  return `${ratio.toPrecision(ratio < 100 ? 2 + (ratio >= 10) : 3)}x (${milliseconds(time)}${verdict})`;
}

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}\n`);
if (suites.length > 0)
  console.log('| work | against | one thread | two threads |\n|---|---|---|---|');
for (const name of suites) {
  const { default: suite } = await import(`./suites/${name}.js`);
  // A suite yields
  // { work, against, times: { peer, peerOnTwo?, one, two? }, targets?: [one, two?] }.
  for await (const { work, against, times, targets = [] } of suite()) {
    const { peer, peerOnTwo, one, two } = times;
    const ratios = [cell(peer, one, targets[0]), cell(peerOnTwo ?? peer, two, targets[1])];
    const peers = [peer, peerOnTwo].filter(Boolean).map(milliseconds).join(', ');
    console.log(`| ${work} | ${against} (${peers}) | ${ratios.join(' | ')} |`);
  }
}
for (const name of studies) await (await import(`./studies/${name}.js`)).default();
