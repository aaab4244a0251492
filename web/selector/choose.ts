import type { RankedAttribute } from '../analysis/ranking.js';
import { cutAttrs, type CutRule } from '../api/cut-attrs.js';
import { rankFeatures } from '../api/rank-features.js';
import { relief } from '../api/relief.js';
import { selectFeatures } from '../api/select-features.js';
import type { Warning } from '../common/errors.js';
import type { Data } from '../input/types.js';
import { givenOptions, type SelectorOptions } from './options.js';

export interface Choice {
  selected: string[];
  warnings: Warning[];
}

const defaultCount = 10;

function cut(ranked: readonly RankedAttribute[], rule: CutRule, warnings: Warning[]): Choice {
  const selected = cutAttrs(ranked, rule);
  if (selected.length > 0 || ranked.length === 0) return { selected, warnings };
  const message = `No feature was picked, for ${rule.fdr ? 'every column is weak' : `none scores above the \`threshold\` of ${rule.threshold}`}.`;
  return { selected, warnings: [...warnings, { code: 'few-features', message }] };
}

/** Ranks or selects by the function that the options call for, and applies their rule. */
export async function choose(data: Data, options: SelectorOptions): Promise<Choice> {
  const { method, k, fraction, threshold, biggestGap, adjust, ...shared } = options;
  const given = givenOptions({ k, fraction, threshold, biggestGap });
  const fallback = options.fdr === undefined ? { k: defaultCount } : { fdr: options.fdr };
  const rule = (Object.keys(given).length > 0 ? given : fallback) as CutRule;

  if (method === undefined || method === 'relief') {
    const ranking = await (method ? relief : rankFeatures)(data, shared);
    return cut(ranking.features, rule, ranking.warnings);
  }

  const pick = async (count: number | undefined): ReturnType<typeof selectFeatures> =>
    selectFeatures(data, { ...shared, method, adjust, k: count });
  if (threshold !== undefined || biggestGap) {
    // Every pick is asked for, so it is no news that some columns were too weak.
    const picks = await pick(Number.MAX_SAFE_INTEGER);
    const isNews = ({ code }: Warning): boolean => code !== 'few-features' || !picks.features[0];
    return cut(picks.features, rule, picks.warnings.filter(isNews));
  }
  // A fraction is of all the features, and it takes a ranking to count them in any form of data.
  const { features, warnings } = await pick(
    fraction === undefined ? k : cutAttrs(await rankFeatures(data, shared), rule).length,
  );
  return { selected: features.map(({ attribute }) => attribute), warnings };
}
