import { toFormula } from 'infogain';
import type { JSX } from 'preact';
import { exportCode } from '../../export/code.js';
import * as files from '../../export/files.js';
import { ranking, stability } from '../../state/ranking.js';
import { pickers, picksOwnCount, type Method } from '../../state/selection.js';
import { question, type Question } from '../../state/settings.js';
import { JobStatus } from '../../ui/job-view.js';
import { Listing } from '../../ui/listing.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { CountToPick, MethodSelect } from '../select/method-select.js';
import { Download } from './download.js';

function RankingFiles({ asked }: { asked: Question }): JSX.Element {
  const ranked = ranking.value;
  return (
    <section class="card">
      <h3>Every column</h3>
      <JobStatus job={ranking} doing="Ranking" />
      <ul>
        <Download
          title="Ranking"
          format="CSV"
          hint="A row a column, with every score and flag."
          save={ranked && ((run) => files.saveRankingCsv(ranked, stability.value, run))}
        />
        <Download
          title="Full result"
          format="JSON"
          hint="The ranking with the cuts, the target's classes and the warnings."
          save={ranked && (() => files.saveRankingJson(ranked))}
        />
        <Download
          title="Bar chart"
          format="SVG"
          hint="The top of the ranking. Each other chart has its own button."
          save={ranked && (() => files.saveRankingChart(ranked, ranked.features))}
        />
        <Download
          title="Whole table"
          format="CSV"
          hint="As it was read, with plain numbers and ISO dates."
          save={(run) => files.saveWholeTable(asked, run)}
        />
      </ul>
    </section>
  );
}

function SelectionFiles({ asked }: { asked: Question }): JSX.Element {
  const [picker] = pickers;
  const names = picker.picks.value?.names;
  const chosen = names?.length ? names : undefined;
  return (
    <section class="card">
      <h3>The selected columns</h3>
      <div class="actions">
        <MethodSelect label="Method" picker={picker} />
        {!picksOwnCount(picker.method.value as Method) && <CountToPick />}
      </div>
      <JobStatus job={picker.picks} doing="Picking" />
      {names && !chosen && <p class="hint">This method finds no column to pick.</p>}
      {chosen && <Listing name="formula" text={toFormula(chosen, asked.roles.target)} />}
      <ul>
        <Download
          title="Reduced table"
          format="CSV"
          hint="These columns and the target."
          save={chosen && ((run) => files.saveReduced(asked, chosen, run))}
        />
        <Download
          title="Discretized table"
          format="CSV"
          hint="The same, with numbers and dates as their MDL intervals."
          save={chosen && ((run) => files.saveDiscretized(asked, chosen, run))}
        />
      </ul>
    </section>
  );
}

export function ExportView(): JSX.Element {
  const asked = question.value as Question;
  return (
    <>
      <ViewHeading
        title="Take it with you"
        hint="Each file is made in this page, with the settings above."
      />
      <div class="exports">
        <RankingFiles asked={asked} />
        <SelectionFiles asked={asked} />
        <section class="card">
          <h3>The same in code</h3>
          <Listing name="code" text={exportCode()} />
        </section>
      </div>
    </>
  );
}
