import { seeded, times } from '../../tests/support/random.js';

const words = 'the quick order was late but fine, really "very" good café naïve Zürich'.split(' ');
const cities = ['Paris', 'São Paulo', 'New York', 'Kraków', 'Lagos', '"Portland, OR"', 'Osaka'];

const numeric = (columns) => ({
  names: [...times(columns, (i) => `c${i}`), 'y'],
  row(random) {
    const y = random.below(2);
    const cell = (i) => {
      const value = random.normal() + (i % 5 === 0 ? y / 2 : 0);
      return i % 4 === 3 ? Math.round(500 + 100 * value) : (value * 10 ** (i % 3)).toFixed(4);
    };
    return [...times(columns, cell), y];
  },
});

const mixed = {
  names: 'id code city joined amount score count active note y'.split(' '),
  row(random, index) {
    const y = random.below(2);
    const note = times(2 + random.below(6), () => random.pick(words)).join(' ');
    return [
      index,
      `K${random.below(5000)}`,
      random.pick(cities),
      new Date(Date.UTC(2015, 0, 1 + random.below(3000))).toISOString().slice(0, 10),
      Math.exp(4 + random.normal() + y / 2).toFixed(2),
      random.below(20) === 0 ? '' : random.normal().toFixed(5),
      random.below(100),
      random.below(3) <= y,
      `"${note.replaceAll('"', '""')}"`,
      y ? 'yes' : 'no',
    ];
  },
};

const hex = (random, digits) => times(digits, () => random.below(16).toString(16)).join('');

/** Cells that are dear to type: each ID is new, and each number has signs around it. */
const orders = {
  names: 'uuid email placed price discount y'.split(' '),
  row: (random) => [
    [8, 4, 4, 4, 12].map((digits) => hex(random, digits)).join('-'),
    `user${random.below(200_000)}@example.com`,
    new Date(1.5e12 + 2e11 * random.uniform()).toISOString(),
    `"$${Math.exp(6 + random.normal()).toLocaleString('en-US', { maximumFractionDigits: 2 })}"`,
    `${(50 * random.uniform()).toFixed(1)}%`,
    random.below(2),
  ],
};

/** Each has a target `y`. */
export const csvShapes = {
  numeric: numeric(20),
  mixed,
  orders,
  '20,000 columns': numeric(20_000),
  '10 million rows': {
    names: ['x', 'y'],
    row: (random) => [random.below(100), random.below(2)],
  },
};

/** The header's line, and about `bytes` of rows. */
export function makeCsv({ names, row }, bytes) {
  const random = seeded(1);
  const encoder = new TextEncoder();
  const parts = [];
  for (let size = 0, index = 0; size < bytes; size += parts.at(-1).length) {
    let lines = '';
    while (lines.length < 1 << 16) lines += `${row(random, index++).join(',')}\n`;
    parts.push(encoder.encode(lines));
  }
  return { header: encoder.encode(`${names.join(',')}\n`), body: Buffer.concat(parts) };
}
