// What the list shows of each feature.

import type { RankedFeature, Scores, StableFeature } from 'infogain';
import type { ComponentChildren, JSX } from 'preact';
import { chanceSpan, fullScale } from '../../charts/chance.js';
import { stability, stableTop, type Ranked } from '../../state/ranking.js';
import { showsAllScores, type Order } from '../../state/view.js';
import { capitalized, decimal, percent, unitOf, whole } from '../../text/format.js';
import { kindNames, scoreNames, scoreTerms } from '../../text/glossary.js';
import { Badge } from '../../ui/badge.js';
import { Icon } from '../../ui/icon.js';

export interface ListColumn {
  /** The class that gives it its width. */
  style: 'rank' | 'attribute' | 'bar' | 'score' | 'stability' | 'interval';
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
      <span class="badges">
        {feature.flags.map((flag) => (
          <Badge flag={flag} feature={feature} />
        ))}
      </span>
    </>
  ),
};

function Bar({ feature, ranked }: { feature: RankedFeature; ranked: Ranked }): JSX.Element {
  const full = fullScale(ranked.features, ranked.score);
  const length = (value: number): string => `${(100 * value) / full}%`;
  const [from, to] = chanceSpan(feature, ranked.score) ?? [0, 0];
  return (
    <span class="track" title={`By chance: ${decimal(feature.chanceGain)} ${ranked.unit}s of gain`}>
      <span class="gain" style={{ width: length(feature.importance) }} />
      {to > from && (
        <span class="chance" style={{ left: length(from), width: length(to - from) }} />
      )}
    </span>
  );
}

const scoreColumn = (score: keyof Scores, title: string): ListColumn => ({
  style: 'score',
  title,
  hint: `${scoreTerms[score].name}. ${scoreTerms[score].meaning}`,
  sortsBy: score,
  cell: (feature) => decimal(feature[score]),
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
      cell: from(({ importance }) => percent(importance)),
    },
  ];
}

export function listColumns(ranked: Ranked): ListColumn[] {
  const { score, unit } = ranked;
  const bar: ListColumn = {
    style: 'bar',
    title: scoreTerms[score].name,
    cell: (feature) => <Bar feature={feature} ranked={ranked} />,
  };
  const scores = showsAllScores.value
    ? scoreNames.map((name) => scoreColumn(name, scoreTerms[name].short))
    : [bar, scoreColumn(score, capitalized(unitOf(score, unit) || 'score'))];
  const stable = stability.value ? stabilityColumns(stability.value) : [];
  return [
    rank,
    attribute,
    ...(showsAllScores.value ? [...stable, ...scores] : [...scores, ...stable]),
  ];
}
