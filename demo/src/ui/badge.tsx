import type { Flag, RankedFeature } from 'infogain';
import type { JSX } from 'preact';
import { flagTerms, shownFlags } from '../text/glossary.js';

export function Badge({ flag, feature }: { flag: Flag; feature: RankedFeature }): JSX.Element {
  const term = flagTerms[flag];
  return (
    <span class={`badge ${term.tone}`} title={term.explain(feature)}>
      {flag}
    </span>
  );
}

export function Badges({ feature }: { feature: RankedFeature }): JSX.Element {
  return (
    <span class="badges">
      {shownFlags(feature).map((flag) => (
        <Badge flag={flag} feature={feature} />
      ))}
    </span>
  );
}
