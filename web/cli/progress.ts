import type { Progress } from '../index.js';
import { bar } from '../report/text.js';

const width = 24;
/** In milliseconds. A quick command shows no bar. */
const interval = 150;

/** One line on standard error, if that is a terminal. */
export class ProgressBar {
  #drawnAt = performance.now();
  #isShown = false;

  readonly show = ({ phase, done, total }: Progress): void => {
    if (!process.stderr.isTTY || performance.now() < this.#drawnAt + interval) return;
    const share = Math.min(done / total, 1) || 0;
    const text = `${phase.padEnd(12)} ${bar(share, width).padEnd(width, '·')} ${Math.floor(100 * share)}%`;
    process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    this.#drawnAt = performance.now();
    this.#isShown = true;
  };

  clear(): void {
    if (this.#isShown) process.stderr.write('\r\x1b[K');
    this.#isShown = false;
  }
}
