import { Analysis } from '../analysis/analysis.js';
import { identifierWarnings } from '../analysis/entries.js';
import { testFeatures } from '../analysis/evidence.js';
import { defaultFdr } from '../analysis/options.js';
import type { RankedAttribute, Ranking } from '../analysis/ranking.js';
import { checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import type { Data } from '../input/types.js';
import { rankChecks, type RankOptions } from './rank-features.js';

export interface StabilityOptions extends RankOptions {
  /** How many of the best columns count as the top: 10 by default. */
  k?: number;
  /** How many random halves of the rows to rank: 100 by default. */
  resamples?: number;
  /** The same seed draws the same halves: 1 by default. */
  seed?: number;
}

const checks: Checks<StabilityOptions> = {
  ...rankChecks,
  k: wholeNumber(1),
  resamples: wholeNumber(1),
  seed: wholeNumber(0),
};

export interface StableFeature extends RankedAttribute {
  /** The share of halves in which it was in the top `k` and not weak. */
  importance: number;
  /** The 5th and 95th percentile of its rank over the halves. */
  rankInterval: [number, number];
  medianRank: number;
}

/** How far a ranking can be trusted: it ranks random halves of the rows or groups, with cuts found anew. */
export async function rankStability(
  data: Data,
  options: StabilityOptions,
): Promise<Ranking<StableFeature>> {
  const checked = checkOptions(options, checks);
  const {
    score,
    fdr = defaultFdr,
    binning = 'auto',
    k = 10,
    resamples = 100,
    seed = 1,
    unit,
  } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, dataset, attributes } = analysis;
    await testFeatures(analysis, 'scores', binning);
    const identifiers = call.send('listIdentifiers');
    const columns = await dataset.load(analysis.features);
    const { shares, order, bestRanks, medianRanks, worstRanks } = await call.ask('rankStability', {
      columns,
      options: { score, fdr, binning: { method: binning }, k, resamples, seed },
    });
    const features = await call.build(order.length, 4096, (place): StableFeature => {
      const index = order[place] as number;

      return {
        attribute: attributes[index] as string,
        importance: shares[index] as number,
        rank: place + 1,
        rankInterval: [bestRanks[index] as number, worstRanks[index] as number],
        medianRank: medianRanks[index] as number,
      };
    });
    const warnings = identifierWarnings(identifiers.value, attributes);
    return { features, ...analysis.summary(unit, warnings) };
  });
}
