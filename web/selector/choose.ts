import type { RankedAttribute } from '../analysis/ranking.js';
import { cutAttrs, type CutRule } from '../api/cut-attrs.js';
import { rankFeatures } from '../api/rank-features.js';
import { relief } from '../api/relief.js';
import { selectFeatures, type SelectedFeature } from '../api/select-features.js';
import type { Warning } from '../common/errors.js';
import { quote } from '../common/wording.js';
import type { Data } from '../input/types.js';
import { givenOptions, selectorMethod, type SelectorOptions } from './options.js';

/** An entry of the result that a selector chose from. Those of `relief` have only the first three fields. */
export type SelectorEntry = RankedAttribute & Partial<SelectedFeature>;

export interface Choice {
  features: SelectorEntry[];
  warnings: Warning[];
}

const defaultCount = 10;

function cut({ features: ranked, warnings }: Choice, rule: CutRule): Choice {
  const features = ranked.slice(0, cutAttrs(ranked, rule).length);
  if (features.length > 0 || ranked.length === 0) return { features, warnings };
  const message = `No feature was picked, for ${rule.fdr ? 'every column is weak' : `none scores above the \`threshold\` of ${rule.threshold}`}.`;
  return { features, warnings: [...warnings, { code: 'few-features', message }] };
}

async function applyRule(data: Data, options: SelectorOptions): Promise<Choice> {
  const { k, fraction, threshold, biggestGap, adjust, given, seed, ...shared } = options;
  delete shared.method;
  const method = selectorMethod(options);
  const rules = givenOptions({ k, fraction, threshold, biggestGap });
  const fallback = options.fdr === undefined ? { k: defaultCount } : { fdr: options.fdr };
  const rule = (Object.keys(rules).length > 0 ? rules : fallback) as CutRule;
  if (method === undefined) return cut(await rankFeatures(data, shared), rule);
  if (method === 'relief') return cut(await relief(data, { ...shared, seed }), rule);

  const pick = (count: number | undefined): Promise<Choice> =>
    selectFeatures(data, { ...shared, method, adjust, given, seed, k: count });
  if (threshold !== undefined || biggestGap) {
    // Every pick is asked for, so it is no news that some columns were too weak.
    const { features, warnings } = await pick(Number.MAX_SAFE_INTEGER);
    const isNews = ({ code }: Warning): boolean => code !== 'few-features' || !features[0];
    return cut({ features, warnings: warnings.filter(isNews) }, rule);
  }
  // A fraction is of all the features, and it takes a ranking to count them in any form of data.
  return pick(fraction === undefined ? k : cutAttrs(await rankFeatures(data, shared), rule).length);
}

/** A program sees only the names that are kept, so what their flags say has to be said aloud. */
function warningsAbout({ attribute: column, flags, explained }: SelectorEntry): Warning[] {
  const kept = `Column ${quote(column)} was kept`;
  if (flags?.includes('leak')) {
    const message = `${kept}, and it all but gives the target away. If it is the target itself, or is known only after it, name it in \`exclude\`.`;
    return [{ code: 'leak', message, column }];
  }
  if (!flags?.includes('weak')) return [];
  const message =
    explained === undefined
      ? `${kept}, though it is weak: it could be noise. \`method: 'forward'\` stops before noise.`
      : `${kept} for what it adds to other columns. It is weak alone, so it needs a model that can combine them.`;
  return [{ code: 'weak', message, column }];
}

/** Ranks or selects by the function that the options call for, and applies their rule. */
export async function choose(data: Data, options: SelectorOptions): Promise<Choice> {
  const { features, warnings } = await applyRule(data, options);
  return { features, warnings: [...warnings, ...features.flatMap(warningsAbout)] };
}
