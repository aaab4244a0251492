import type { JSX } from 'preact';
import type { Ranked } from '../../state/ranking.js';
import { factsOf, leadersOf } from '../../text/findings.js';
import { shortened } from '../../text/format.js';

const Name = ({ of }: { of: string }): JSX.Element => <strong>{shortened(of, 48)}</strong>;

/** The ranking in a sentence, which names findings only. */
export function Verdict({ ranked }: { ranked: Ranked }): JSX.Element {
  const [first, second] = leadersOf(ranked);
  const name = <Name of={ranked.target.name} />;
  if (!first) {
    const left = ranked.features.length < ranked.tried ? 'that is left ' : '';
    return (
      <>
        No column {left}says more about {name} on its own than chance would
      </>
    );
  }
  if (first.flags.includes('leak')) {
    return (
      <>
        <Name of={first.attribute} /> all but gives {name} away, and may be a leak
      </>
    );
  }
  return (
    <>
      <Name of={first.attribute} /> says the most about {name}
      {second && ', then '}
      {second && <Name of={second.attribute} />}
    </>
  );
}

export function Headline({ ranked }: { ranked: Ranked }): JSX.Element {
  return (
    <div class="headline">
      <h2>
        <Verdict ranked={ranked} />
      </h2>
      <p class="hint">{factsOf(ranked).join(' · ')}</p>
    </div>
  );
}
