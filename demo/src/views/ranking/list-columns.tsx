// What the list shows of each feature.

import type { RankedFeature, StableFeature } from 'infogain';
import type { ComponentChildren, JSX } from 'preact';
import { barOf, chanceSpan, fullScale } from '../../charts/score-bar.js';
import { isFinding, stability, stableTop, type Ranked } from '../../state/ranking.js';
import { showsAllScores, type Figure, type Order } from '../../state/view.js';
import { directionOf, effectOf, measureOf, readingTerms } from '../../text/findings.js';
import { capitalized, decimal, percent, scoreText, unitOf, whole } from '../../text/format.js';
import { kindNames, scoreNames, scoreTerms } from '../../text/glossary.js';
import { Badges } from '../../ui/badge.js';
import { Icon } from '../../ui/icon.js';

export interface ListColumn {
  /** The class that gives it its width. */
  style:
    'rank' | 'attribute' | 'direction' | 'bar' | 'score' | 'evidence' | 'stability' | 'interval';
  title: string;
  hint?: string;
  sortsBy?: Order['by'];
  cell(feature: RankedFeature): ComponentChildren;
}

const rank: ListColumn = {
  style: 'rank',
  title: '#',
  hint: 'Rank',
  sortsBy: 'rank',
  cell: (feature) => whole(feature.rank),
};

const attribute: ListColumn = {
  style: 'attribute',
  title: 'Column',
  sortsBy: 'attribute',
  cell: (feature) => (
    <>
      <Icon name={feature.kind} label={kindNames[feature.kind]} />
      <span class="name" title={feature.attribute}>
        {feature.attribute}
      </span>
      <Badges feature={feature} />
    </>
  ),
};

function Direction({ feature }: { feature: RankedFeature }): JSX.Element | null {
  const { readAs } = feature;
  const direction = directionOf(feature);
  if (readAs) return <span title={readingTerms[readAs].meaning}>{readingTerms[readAs].short}</span>;
  if (!direction) return null;
  return (
    <>
      <Icon name={direction} /> <span>{effectOf(feature)}</span>
    </>
  );
}

function Bar({ feature, ranked }: { feature: RankedFeature; ranked: Ranked }): JSX.Element {
  const full = fullScale(ranked.features, ranked.score);
  const length = (value: number): string => `${(100 * value) / full}%`;
  const [from, to] = chanceSpan(feature, ranked.score) ?? [0, 0];
  return (
    <span class="track" title={`By chance: ${decimal(feature.chanceGain)} ${ranked.unit}s of gain`}>
      <span class="gain" style={{ width: length(barOf(feature, ranked.score)) }} />
      {to > from && (
        <span class="chance" style={{ left: length(from), width: length(to - from) }} />
      )}
    </span>
  );
}

const scoreColumn = (score: Figure, title: string): ListColumn => ({
  style: 'score',
  title,
  hint: `${scoreTerms[score].name}. ${scoreTerms[score].meaning}`,
  sortsBy: score,
  cell: (feature) => scoreText(feature, score),
});

function stabilityColumns(entries: ReadonlyMap<string, StableFeature>): ListColumn[] {
  const from =
    (show: (entry: StableFeature) => string) =>
    ({ attribute }: RankedFeature): string | undefined => {
      const entry = entries.get(attribute);
      return entry && show(entry);
    };
  return [
    {
      style: 'interval',
      title: 'Rank range',
      hint: 'From the 5th to the 95th percentile of its rank, over random halves of the rows',
      cell: from(({ rankInterval }) => [...new Set(rankInterval)].map(whole).join('–')),
    },
    {
      style: 'stability',
      title: `In top ${stableTop}`,
      hint: `The share of halves in which it was in the top ${stableTop} and not weak`,
      sortsBy: 'stability',
      cell: from(({ importance }) => `${Math.round(100 * importance)}%`),
    },
  ];
}

export function listColumns(ranked: Ranked): ListColumn[] {
  const { score, unit } = ranked;
  const bar: ListColumn = {
    style: 'bar',
    title: score === 'share' ? 'Doubt removed' : scoreTerms[score].name,
    cell: (feature) => <Bar feature={feature} ranked={ranked} />,
  };
  const direction: ListColumn = {
    style: 'direction',
    title: 'Effect',
    hint: `What the ${measureOf(ranked)} does as the column rises`,
    cell: (feature) => <Direction feature={feature} />,
  };
  const figure: ListColumn =
    score === 'share'
      ? {
          ...scoreColumn(score, 'Share'),
          cell: (entry) => (isFinding(entry) ? percent(entry.share) : '–'),
        }
      : scoreColumn(score, capitalized(unitOf(score, unit) || 'score'));
  const hasEffects = ranked.features.some(({ direction, readAs }) => direction ?? readAs);
  const stable = stability.value ? stabilityColumns(stability.value) : [];
  if (showsAllScores.value)
    return [
      rank,
      attribute,
      ...stable,
      ...scoreNames.map((name) => scoreColumn(name, scoreTerms[name].short)),
    ];
  return [
    rank,
    attribute,
    ...(hasEffects ? [direction] : []),
    bar,
    figure,
    { ...scoreColumn('qValue', scoreTerms.qValue.short), style: 'evidence' },
    ...stable,
  ];
}
