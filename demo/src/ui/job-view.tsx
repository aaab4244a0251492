import { InfogainError } from 'infogain';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { dataset } from '../state/dataset.js';
import type { Job } from '../state/job.js';
import { reread } from '../state/loading.js';
import { errorWords } from '../text/messages.js';
import { Button } from './controls.js';
import { Notice } from './notice.js';
import { ProgressBar } from './progress.js';

interface Props<Value> {
  job: Job<Value>;
  /** What is going on while it is pending. */
  doing: string;
}

/** Keeps a job up to date while it is on the page, and shows its progress or why it has no result. */
export function JobStatus<Value>({ job, doing }: Props<Value>): JSX.Element | null {
  useLayoutEffect(() => job.watch(), [job]);
  const { status } = job;
  if (status === 'idle' || status === 'done') return null;
  if (status === 'pending')
    return <ProgressBar label={doing} progress={job.progress} onCancel={() => job.cancel()} />;
  const isTableLost = status instanceof InfogainError && status.code === 'table-lost';
  const again = (): void =>
    isTableLost && dataset.value ? reread(dataset.value, {}) : job.retry();
  return (
    <Notice tone={status === 'cancelled' ? 'quiet' : 'danger'}>
      <p>{status === 'cancelled' ? `${doing} was cancelled.` : errorWords(status)}</p>
      <Button onClick={again}>Run again</Button>
    </Notice>
  );
}

/** A job's status and its result. An outdated result stays, dimmed, until the next one comes. */
export function JobView<Value>(
  props: Props<Value> & { children: (value: Value) => ComponentChildren },
): JSX.Element {
  const { job, doing, children } = props;
  const { shown } = job;
  return (
    <div class="job" aria-busy={job.status === 'pending'}>
      <JobStatus job={job} doing={doing} />
      {shown !== undefined && <div class="result">{children(shown)}</div>}
    </div>
  );
}
