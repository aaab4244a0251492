import { rankFeatures } from 'infogain';
import { seeded } from '../../tests/support/random.js';
import { makeTable, shapes } from '../lib/shapes.js';
import { race } from '../lib/timing.js';

const size = 100_000;
const entriesALine = 100;

/** Square, so that the same arrays serve as CSC and as CSR. */
function matrix(format) {
  const random = seeded(3);
  const step = size / entriesALine;
  return {
    format,
    shape: [size, size],
    indptr: Int32Array.from({ length: size + 1 }, (_, line) => line * entriesALine),
    indices: Int32Array.from(
      { length: size * entriesALine },
      (_, i) => (i % entriesALine) * step + random.below(step),
    ),
    data: Float64Array.from({ length: size * entriesALine }, random.normal),
  };
}

export default async function* () {
  const dense = makeTable({ ...shapes.tall, rows: entriesALine, columns: size });
  const { target } = makeTable({ ...shapes.tall, rows: size, columns: 0 });
  for (const format of ['csc', 'csr']) {
    const sparse = matrix(format);
    const times = await race(
      {
        peer: () => rankFeatures(dense.data, { target: dense.target, threads: 1 }),
        one: () => rankFeatures(sparse, { target, threads: 1 }),
        two: () => rankFeatures(sparse, { target, threads: 2 }),
      },
      { rounds: 3 },
    );
    yield {
      work: `\`rankFeatures\`, 100,000 x 100,000 ${format} with 10 million entries`,
      against: 'a dense 100 x 100,000 on one thread',
      times,
    };
  }
}
