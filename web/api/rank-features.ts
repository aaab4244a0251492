import { Analysis } from '../analysis/analysis.js';
import { effectChecks, type EffectOptions } from '../analysis/effects.js';
import { entryMaker, identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import type { RankedFeature, Ranking } from '../analysis/ranking.js';
import { divisorOf, rankingScores, type Score } from '../analysis/scores.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import { sliceCells } from '../input/cells.js';
import type { Data } from '../input/types.js';

export interface RankOptions extends EffectOptions {
  /**
   * What to sort by. By default the findings come first, by `adjustedGain`. The weak columns follow
   * by `pValue`, with an `importance` of 0.
   */
  score?: Score;
}

export const rankChecks: Checks<RankOptions> = { ...effectChecks, score: oneOf(rankingScores) };

/**
 * Ranks the columns by how much each says about the target, best first, with every score and with
 * flags on the columns that would mislead.
 *
 * @example
 * const { features } = await rankFeatures(file, { target: 'Species' });
 */
export async function rankFeatures(
  data: Data,
  options: RankOptions,
): Promise<Ranking<RankedFeature>> {
  const checked = checkOptions(options, rankChecks);
  const { score, binning = 'auto', unit } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    await testFeatures(analysis, 'scores', binning);
    const fields = call.send('describeFeatures');
    const identifiers = call.send('listIdentifiers');
    const ranked = await call.ask('rank', score);

    const entryOf = entryMaker(fields.value, attributes, checked, analysis.settlePositive());
    const divisor = divisorOf(score ?? 'adjustedGain', unit);
    // In the order of the columns, which reads the engine's arrays straight through.
    const ranks = new Uint32Array(attributes.length);
    ranked.order.forEach((index, place) => (ranks[index] = place + 1));
    const entries = await call.build(attributes.length, 2048, (index) =>
      entryOf(index, (ranked.importance[index] as number) / divisor, ranks[index] as number),
    );
    const features = await call.build(
      entries.length,
      sliceCells,
      (place) => entries[ranked.order[place] as number] as RankedFeature,
    );
    return {
      features,
      ...analysis.summary(unit, identifierWarnings(identifiers.value, attributes)),
    };
  });
}
