import type { Flag, RankedFeature } from 'infogain';
import type { JSX } from 'preact';
import type { Ranked } from '../../state/ranking.js';
import { counted, shortened, whole } from '../../text/format.js';

const lacks =
  (...unwanted: Flag[]) =>
  ({ flags }: RankedFeature): boolean =>
    !flags.some((flag) => unwanted.includes(flag));

const Name = ({ of }: { of: string }): JSX.Element => <strong>{shortened(of, 48)}</strong>;

/** The ranking in a sentence. */
export function Headline({ ranked }: { ranked: Ranked }): JSX.Element {
  const { features, target, rows, droppedRows } = ranked;
  const real = features.filter(lacks('weak', 'identifier', 'constant'));
  const [first, second] = real.filter(lacks('duplicate'));
  const classes = target.classes.length;
  const luck = features.length >= 500 ? ', where noise passes a few times in 1,000' : '';
  const facts = [
    `${whole(real.length)} of ${counted(features.length, 'column')} above chance${luck}`,
    target.cuts ? `target in ${counted(classes, 'bin')}` : counted(classes, 'class', 'classes'),
    counted(rows, 'row') +
      (droppedRows > 0 ? `, and ${whole(droppedRows)} left out for having no target` : ''),
  ];
  const name = <Name of={target.name} />;
  return (
    <div class="headline">
      <h2>
        {!first ? (
          <>No column on its own says more about {name} than chance would</>
        ) : first.flags.includes('leak') ? (
          <>
            <Name of={first.attribute} /> all but gives {name} away, and may be a leak
          </>
        ) : (
          <>
            <Name of={first.attribute} /> says the most about {name}
            {second && ', then '}
            {second && <Name of={second.attribute} />}
          </>
        )}
      </h2>
      <p class="hint">{facts.join(' · ')}</p>
    </div>
  );
}
