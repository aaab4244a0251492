import { finite } from '../analysis/saved-options.js';
import { InfogainError, type Warning } from '../common/errors.js';
import { counted } from '../common/wording.js';
import { sliceCells } from '../input/cells.js';
import type { Call } from '../runtime/call.js';
import { Batch } from './batch.js';

/** A subset that was evaluated. */
export interface ScoredSubset {
  /** In the order of the search's `attributes`. */
  attributes: string[];
  /** As JSON can hold it: `null` for `NaN`, and `Number.MAX_VALUE` for infinity. */
  score: number | null;
}

export interface Found {
  /** The subset with the highest score. The one that was evaluated first wins a tie. */
  best: ScoredSubset & { score: number };
  /** Every subset that was evaluated, in order. */
  all: ScoredSubset[];
  warnings: Warning[];
}

export interface Scoring {
  /** Scores a batch that the engine has not, and tells of each subset that is done. */
  scoreBatch?: (batch: Batch, onScored: (count: number) => void) => Promise<Float64Array>;
  /** What to say if no subset has a score. */
  whyNoScore: string;
}

/**
 * `all` stays under a gigabyte, where a JavaScript heap may end. An entry takes about as much as
 * ten names do. All subsets of 22 attributes fit.
 */
const roomForNames = 90e6;
const namesPerEntry = 10;

/** Runs the session's search to its end. `total` is the number of subsets, or 0 if unknown. */
export async function runSearch(
  call: Call,
  attributes: readonly string[],
  total: number,
  { scoreBatch, whyNoScore }: Scoring,
): Promise<Found> {
  const all: ScoredSubset[] = [];
  let room = roomForNames;
  let done = 0;
  let reply = await call.ask('nextSubsets');
  while ('bases' in reply) {
    const batch: Batch = new Batch(reply, attributes);
    const known = Math.max(total, done + batch.size);
    const onScored = (count: number): void =>
      call.report({ phase: 'searching', done: (done += count), total: known });
    const told: Float64Array | undefined = await scoreBatch?.(batch, onScored);
    const scores = (told ?? reply.scores) as Float64Array;
    if (!told) onScored(batch.size);

    // The engine works on the next batch while this one is written out.
    const next = call.send('nextSubsets', told);
    const answered = call.flush();
    await call.inSlices(batch.size, sliceCells / batch.width, (begin, end) => {
      for (let index = begin; index < end && room > 0; index++) {
        const [subset, score] = [batch.subset(index), scores[index] as number];
        all.push({ attributes: subset, score: Number.isNaN(score) ? null : finite(score) });
        room -= subset.length + namesPerEntry;
      }
    });
    await answered;
    reply = next.value;
  }

  if (Number.isNaN(reply.score)) {
    const message = `The search found no subset with a score among ${counted(done, 'subset')}. ${whyNoScore}`;
    throw new InfogainError('evaluator-failed', message);
  }
  const best = {
    attributes: Array.from(reply.subset, (index) => attributes[index] as string),
    score: finite(reply.score),
  };
  if (all.length === done) return { best, all, warnings: [] };
  const message = `\`all\` lists the first ${counted(all.length, 'subset')} of ${done.toLocaleString('en-US')}, for more would not fit in memory. \`best\` is the best of them all.`;
  return { best, all, warnings: [{ code: 'subsets-omitted', message }] };
}
