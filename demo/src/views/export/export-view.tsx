import { toFormula } from 'infogain';
import type { JSX } from 'preact';
import { exportCode } from '../../export/code.js';
import { rankingCsv, rankingJson, rankingSvg } from '../../export/ranking-files.js';
import { binsSql, discretizedCsv, reducedCsv, wholeCsv } from '../../export/table-files.js';
import { rankedNow, wholeRanking } from '../../state/ranking.js';
import { namesOf, pickers } from '../../state/selection.js';
import { binning, target } from '../../state/settings.js';
import { JobStatus, JobView } from '../../ui/job-view.js';
import { Listing } from '../../ui/listing.js';
import { ViewHeading } from '../../ui/view-heading.js';
import { reportHtml } from '../report/report.js';
import { CountToPick, MethodSelect } from '../select/method-select.js';
import { Code } from './code.js';
import { Download } from './download.js';

function RankingFiles(): JSX.Element {
  return (
    <section class="card">
      <h3>Every column</h3>
      <ul>
        <Download
          title="Report"
          ending="report.html"
          hint="The findings in plain words and charts, as one file to send or print."
          make={reportHtml}
        />
        <Download
          title="Ranking"
          ending="ranking.csv"
          hint="A row a column, with every score and flag."
          make={rankingCsv}
        />
        <Download
          title="Full result"
          ending="ranking.json"
          hint="The ranking with the cuts, the target's classes and the warnings."
          make={rankingJson}
        />
        <Download
          title="Bar chart"
          ending="ranking.svg"
          hint="The top of the ranking. Each other chart has its own button."
          make={async (run) => [rankingSvg(await rankedNow(run))]}
        />
        <Download
          title="Whole table"
          ending="table.csv"
          hint="As it was read, with plain numbers and ISO dates."
          make={wholeCsv}
        />
      </ul>
      <JobStatus job={wholeRanking} doing="Ranking" />
    </section>
  );
}

function SelectionFiles(): JSX.Element {
  const [picker] = pickers;
  const job = picker.picks.value;
  const isEmpty = job.value?.features.length === 0;
  const hasNoBins = isEmpty || binning.value === 'none';
  return (
    <section class="card">
      <h3>The selected columns</h3>
      <div class="actions">
        <MethodSelect label="Method" picker={picker} />
        <CountToPick />
      </div>
      <ul>
        <Download
          title="Reduced table"
          ending="reduced.csv"
          hint="These columns and the target."
          disabled={isEmpty}
          make={reducedCsv}
        />
        <Download
          title="Discretized table"
          ending="discretized.csv"
          hint={
            binning.value === 'none'
              ? 'With Binning set to None, there are no bins.'
              : 'The same, in the bins that the ranking shows.'
          }
          disabled={hasNoBins}
          make={discretizedCsv}
        />
        <Download
          title="Bins"
          ending="bins.sql"
          hint="A SELECT that puts the rows of a database table in those bins."
          disabled={hasNoBins}
          make={binsSql}
        />
      </ul>
      {/* Below the buttons, which so stay under the pointer while the picks change. */}
      <JobView job={job} doing="Picking">
        {(picks) =>
          picks.features.length > 0 ? (
            <Listing name="formula" text={toFormula(namesOf(picks), target.value)} />
          ) : (
            <p class="hint">This method finds no column to pick.</p>
          )
        }
      </JobView>
    </section>
  );
}

export function ExportView(): JSX.Element {
  return (
    <>
      <ViewHeading
        title="Take it with you"
        hint="Each file is made in this page, with the settings above."
      />
      <div class="exports">
        <RankingFiles />
        <SelectionFiles />
        <section class="card">
          <h3>The same in code</h3>
          <Code of={exportCode} />
        </section>
      </div>
    </>
  );
}
