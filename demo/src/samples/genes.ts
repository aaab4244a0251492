// A made-up table of read counts, the same on every visit.

import { loadTable, type RunOptions } from 'infogain';
import { rest } from '../state/rest.js';
import type { Source } from '../state/source.js';

const rows = 1200;
const columns = 20_000;
/** How far apart the two conditions lie in each planted signal, in standard deviations. */
const effects = [1.8, -1.4, 1.1, -0.9, 0.75, 0.6, -0.5, 0.45];

type Gene = Uint16Array;

/** Marsaglia's xorshift: 32 random bits a call. */
function randomBits(): () => number {
  let state = 20_240_229;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

class Laboratory {
  readonly #bits = randomBits();
  /** Drawn from by index, since 24 million logarithms would take seconds. */
  readonly #levels = Float32Array.from({ length: 2 ** 14 }, () => Math.exp(0.3 * this.#normal()));
  readonly isCase = Array.from({ length: rows }, () => this.#uniform() < 0.5);

  noise(): Gene {
    const typical = 60 * 40 ** this.#uniform();
    const gene = new Uint16Array(rows);
    for (let row = 0; row < rows; row++)
      gene[row] = typical * (this.#levels[this.#bits() >>> 18] as number);
    return gene;
  }

  planted(): [string, Gene][] {
    const signals = effects.map((effect) => this.#raised(this.isCase, effect));
    const [first, second] = signals as [Gene, Gene];
    const echo = (): Gene => first.map((count) => count * Math.exp(0.06 * this.#normal()));
    // Half of each condition has xor_a on, so that neither gene says anything alone.
    const seen = [0, 0];
    const isOn = this.isCase.map((isCase) => (seen[+isCase] as number)++ % 2 === 0);
    const differs = isOn.map((on, row) => on !== this.isCase[row]);
    return [
      ...signals.map((gene, i): [string, Gene] => [`signal_${i + 1}`, gene]),
      ['signal_1_copy', first.slice()],
      ['signal_2_doubled', second.map((count) => 2 * count)],
      ['signal_1_noisy_a', echo()],
      ['signal_1_noisy_b', echo()],
      ['xor_a', this.#raised(isOn, 4)],
      ['xor_b', this.#raised(differs, 4)],
    ];
  }

  #raised(where: readonly boolean[], by: number): Gene {
    return Uint16Array.from(where, (on) => 400 * Math.exp(0.25 * (this.#normal() + (on ? by : 0))));
  }

  #uniform(): number {
    return (this.#bits() + 0.5) / 2 ** 32;
  }

  #normal(): number {
    return Math.sqrt(-2 * Math.log(this.#uniform())) * Math.cos(2 * Math.PI * this.#uniform());
  }
}

async function generate({ signal, onProgress }: RunOptions): Promise<Map<string, Gene | string[]>> {
  const laboratory = new Laboratory();
  const planted = laboratory.planted();
  const spacing = Math.floor(columns / (planted.length + 1));
  const table = new Map<string, Gene | string[]>();
  for (let column = 1; column <= columns; column++) {
    const [name, gene] = (column % spacing === 0 && planted.shift()) || [
      `gene_${String(column).padStart(5, '0')}`,
      laboratory.noise(),
    ];
    table.set(name, gene);
    if (column % 250 > 0) continue;
    onProgress?.({ phase: 'generating', done: column, total: columns });
    await rest(signal);
  }
  const conditions = laboratory.isCase.map((isCase) => (isCase ? 'case' : 'control'));
  return table.set('condition', conditions);
}

export const genes: Source = {
  name: 'synthetic-genes.csv',
  preset: { target: 'condition' },
  credit:
    'Synthetic data, generated in this page. The signal_ columns are planted, some as copies of ' +
    'others; xor_a and xor_b matter only together; every gene_ column is noise.',
  read: async ({ types, signal, onProgress }) =>
    loadTable(await generate({ signal, onProgress }), { types, signal, onProgress }),
};
