import { InfogainError } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import type { Call } from '../runtime/call.js';
import type { Batch } from './batch.js';
import type { CustomSearchOptions } from './options.js';
import type { Scoring } from './run.js';

function describe(subset: readonly string[]): string {
  const shown = subset.slice(0, 30).map(quote);
  if (shown.length < subset.length) shown.push(counted(subset.length - shown.length, 'other'));
  return `the subset [${shown.join(', ')}]`;
}

function reasonOf(cause: unknown): string {
  const message = (cause as Partial<Error> | null | undefined)?.message;
  return typeof message === 'string' ? message : quote(cause);
}

/** Scores subsets with the user's function. After a failure or an abort it is not called again. */
export function customScoring(
  call: Call,
  { evaluate, data, concurrency = 1 }: CustomSearchOptions<unknown>,
): Scoring {
  let failed = false;
  const fail = (message: string, details?: { cause: unknown }): never => {
    failed = true;
    throw new InfogainError('evaluator-failed', message, details);
  };

  async function scoreOf(batch: Batch, index: number): Promise<number> {
    let score: unknown;
    try {
      score = await evaluate(batch.subset(index), data);
    } catch (cause) {
      const subset = describe(batch.subset(index));
      fail(`\`evaluate\` failed on ${subset}: ${reasonOf(cause)}`, { cause });
    }
    if (typeof score === 'number') return score;
    const subset = describe(batch.subset(index));
    return fail(`\`evaluate\` must give a number, but gave ${quote(score)} for ${subset}.`);
  }

  return {
    whyNoScore: '`evaluate` gave NaN for each.',
    async scoreBatch(batch, onScored) {
      const scores = new Float64Array(batch.size);
      let next = 0;
      const takeTurns = async (): Promise<void> => {
        while (next < batch.size) {
          const index = next++;
          if (call.shouldYield) await call.yield();
          call.assertOpen();
          if (failed) return;
          scores[index] = await scoreOf(batch, index);
          onScored(1);
        }
      };
      await Promise.all(Array.from({ length: Math.min(concurrency, batch.size) }, takeTurns));
      return scores;
    },
  };
}
