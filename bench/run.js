// npm run bench [suite...]: each suite times infogain beside a peer, in this one process.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const available = readdirSync(new URL('suites', import.meta.url)).map((file) =>
  file.replace(/\.js$/, ''),
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;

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
console.log('| work | against | one thread | two threads |\n|---|---|---|---|');
for (const name of chosen) {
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
