import { Analysis } from '../analysis/analysis.js';
import type { RankedAttribute, Ranking } from '../analysis/ranking.js';
import { targetChecks, type TargetOptions } from '../analysis/options.js';
import { checkOptions, wholeNumber, type Checks } from '../common/checks.js';
import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import type { Data } from '../input/types.js';

export interface ReliefOptions extends TargetOptions {
  /** How many nearest rows to take from each class, or in all for a numeric target: 10 by default. */
  neighbours?: number;
  /** The most rows whose neighbours are sought: 5,000 by default. Any row can be a neighbour. */
  sampleSize?: number;
  /** The same seed draws the same sample: 1 by default. */
  seed?: number;
}

/** `importance` is from -1 to 1, and near 0 for noise. */
export interface ReliefRanking extends Ranking {
  /** `'RReliefF'` is for a target that other functions would bin. It uses the values as they are. */
  method: 'ReliefF' | 'RReliefF';
}

export const reliefChecks: Checks<ReliefOptions> = {
  ...targetChecks,
  neighbours: wholeNumber(1),
  sampleSize: wholeNumber(1),
  seed: wholeNumber(0),
};

function identifierWarning(column: string): Warning {
  const message = `Column ${quote(column)} looks like an identifier, and counts in the distance between rows. Leave it out with \`features\` or, if it is a real feature, name its kind in \`types\`.`;
  return { code: 'identifier', message, column };
}

/**
 * Ranks the columns by how well each tells a row from its nearest neighbours of other classes, so
 * that columns which matter only together are found too.
 *
 * @example
 * const { features } = await relief(file, { target: 'Class' });
 */
export async function relief(data: Data, options: ReliefOptions): Promise<ReliefRanking> {
  const checked = checkOptions(options, reliefChecks);
  const { neighbours = 10, sampleSize = 5000, seed = 1 } = checked;
  return Analysis.run(data, checked, async (analysis) => {
    const { call, dataset, attributes } = analysis;
    await analysis.setTarget();
    const columns = await dataset.load(analysis.features);
    const { ranking, identifiers } = await call.ask('weighByRelief', {
      columns,
      options: { neighbours, sampleSize, seed },
    });
    const features = await call.build(attributes.length, 8192, (place): RankedAttribute => {
      const index = ranking.order[place] as number;
      return {
        attribute: attributes[index] as string,
        importance: ranking.importance[index] as number,
        rank: place + 1,
      };
    });
    const warnings = Array.from(identifiers, (place) =>
      identifierWarning(attributes[place] as string),
    );
    const summary = analysis.summary(undefined, warnings);
    return { features, method: summary.target.cuts ? 'RReliefF' : 'ReliefF', ...summary };
  });
}
