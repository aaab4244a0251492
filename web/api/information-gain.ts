import { Analysis } from '../analysis/analysis.js';
import type { RankedAttribute, Ranking } from '../analysis/ranking.js';
import { divisorOf } from '../analysis/scores.js';
import { scoringChecks, textbookBinning, type ScoringOptions } from '../analysis/options.js';
import { checkOptions, oneOf, type Checks } from '../common/checks.js';
import type { Data } from '../input/types.js';

export interface InformationGainOptions extends ScoringOptions {
  /** `'infoGain'` by default. */
  score?: 'infoGain' | 'gainRatio' | 'symUncert';
}

const checks: Checks<InformationGainOptions> = {
  ...scoringChecks,
  score: oneOf(['infoGain', 'gainRatio', 'symUncert']),
};

/**
 * The textbook score of each column against the target, in the order of the columns. It favours
 * columns with many levels; `rankFeatures` corrects for that.
 */
export async function informationGain(
  data: Data,
  options: InformationGainOptions,
): Promise<Ranking> {
  const checked = checkOptions(options, checks);
  const { score = 'infoGain', binning = 'mdl', unit } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, attributes } = analysis;
    await analysis.setTarget();
    await analysis.binFeatures('gain', { method: textbookBinning(binning) });
    const { importance, order } = await call.ask('rank', score);

    const divisor = divisorOf(score, unit);
    const features = await call.build(attributes.length, 8192, (index) => ({
      attribute: attributes[index] as string,
      importance: (importance[index] as number) / divisor,
      rank: 0,
    }));
    order.forEach((index, place) => ((features[index] as RankedAttribute).rank = place + 1));
    return { features, ...analysis.summary(unit) };
  });
}
