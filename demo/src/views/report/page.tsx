import type { RankedFeature } from 'infogain';
import type { JSX } from 'preact';
import type { ClassColors } from '../../charts/classes.js';
import { isFinding, type Ranked } from '../../state/ranking.js';
import { namesOf, type Picks } from '../../state/selection.js';
import {
  directionOf,
  directionSentence,
  effectOf,
  factsOf,
  measureOf,
  readingTerms,
} from '../../text/findings.js';
import { counted, listed, percent } from '../../text/format.js';
import { flagTerms, shownFlags } from '../../text/glossary.js';
import { plainWords } from '../../text/messages.js';
import { Verdict } from '../ranking/headline.js';
import { outcomeOf } from '../select/forward.js';

/** One finding, in more detail. */
export interface Portrait {
  feature: RankedFeature;
  caption: string;
  charts: SVGSVGElement[];
  colors: ClassColors | undefined;
}

export interface Contents {
  file: string;
  ranked: Ranked;
  excluded: readonly string[];
  picks: Picks | undefined;
  portraits: readonly Portrait[];
}

const mostRows = 40;
const mostWarnings = 30;

function notesOn(feature: RankedFeature): string {
  const reading = feature.readAs ? [readingTerms[feature.readAs].meaning] : [];
  return [...reading, ...shownFlags(feature).map((flag) => flagTerms[flag].explain(feature))].join(
    ' ',
  );
}

function Findings({
  findings,
  ranked,
}: {
  findings: RankedFeature[];
  ranked: Ranked;
}): JSX.Element {
  const best = Math.max(...findings.slice(0, mostRows).map(({ share }) => share));
  const hasDirections = findings.some(directionOf);
  const { name } = ranked.target;
  return (
    <section>
      <h2>The findings</h2>
      <p>
        A column's share is how much of the doubt about {name} it removes on its own: at 100% it
        would give {name} away. Shares overlap, and do not add up.
        {hasDirections && ` The effect is what the ${measureOf(ranked)} does as the column rises.`}
      </p>
      <table>
        <tr>
          <th>Column</th>
          <th colSpan={2}>Share</th>
          {hasDirections && <th>Effect</th>}
        </tr>
        {findings.slice(0, mostRows).map((feature) => (
          <tr>
            <td>
              <span class="column">{feature.attribute}</span>{' '}
              <div class="note">{notesOn(feature)}</div>
            </td>
            <td class="number">{percent(feature.share)}</td>
            <td class="bar">
              <div style={{ width: `${(100 * feature.share) / best}%` }} />
            </td>
            {hasDirections && <td>{effectOf(feature)}</td>}
          </tr>
        ))}
      </table>
      {findings.length > mostRows && (
        <p class="note">And {counted(findings.length - mostRows, 'lesser finding')}.</p>
      )}
    </section>
  );
}

function Figure({ portrait, ranked }: { portrait: Portrait; ranked: Ranked }): JSX.Element {
  const { feature, caption, charts, colors } = portrait;
  return (
    <figure>
      <h3>{feature.attribute}</h3>
      <figcaption>
        {directionSentence(feature, ranked) ?? caption}{' '}
        {colors?.legend.map(({ label, color }) => (
          <span class="key">
            <i style={{ background: color }} /> {label}
          </span>
        ))}
      </figcaption>
      <div role="img" aria-label={caption} ref={(frame) => frame?.append(...charts)} />
    </figure>
  );
}

/** A ranking for someone who has not seen the explorer. */
export function ReportPage({ file, ranked, excluded, picks, portraits }: Contents): JSX.Element {
  const findings = ranked.features.filter(isFinding);
  const others = ranked.features.filter((feature) => !isFinding(feature));
  const warnings = ranked.warnings.slice(0, mostWarnings);
  return (
    <main>
      <p class="note">{file}</p>
      <h1>
        <Verdict ranked={ranked} />
      </h1>
      <p class="note">{factsOf(ranked).join(' · ')}</p>
      <p>
        Each column was tested for a link with {ranked.target.name}. A finding is a link that luck
        is unlikely to explain: of twenty findings, expect no more than about one to be false. A
        link need not be a cause.
      </p>
      {findings.length > 0 && <Findings findings={findings} ranked={ranked} />}
      {picks && picks.features.length > 0 && (
        <section>
          <h2>The few to keep</h2>
          <p>
            {outcomeOf(picks)}, when tried on rows that were held out:{' '}
            <b>{listed(namesOf(picks))}</b>.{' '}
            {picks.hasStopped && 'No other column adds more than luck would.'}
          </p>
        </section>
      )}
      {portraits.length > 0 && (
        <section>
          <h2>How the top findings act</h2>
          {!portraits[0]?.colors && (
            <p>
              A dot is the figure for the rows named beside it, and its band shows how far luck
              could move it (a 95% interval). The dashed line is the figure for all rows.
            </p>
          )}
          {portraits.map((portrait) => (
            <Figure portrait={portrait} ranked={ranked} />
          ))}
        </section>
      )}
      {others.length > 0 && (
        <section>
          <h2>No link shown</h2>
          <p>
            These could be noise, or only name the rows. More rows might yet show an effect, and
            some may matter together with another column.
          </p>
          <p class="note">{listed(others.map(({ attribute }) => attribute))}</p>
        </section>
      )}
      {excluded.length + warnings.length > 0 && (
        <section>
          <h2>About the data</h2>
          <ul class="note">
            {excluded.length > 0 && <li>Left out by choice: {listed(excluded)}.</li>}
            {warnings.map(({ message }) => (
              <li>{plainWords(message)}</li>
            ))}
          </ul>
        </section>
      )}
      <footer class="note">
        Made with infogain. Shares are information gain, less what chance would give.
      </footer>
    </main>
  );
}
