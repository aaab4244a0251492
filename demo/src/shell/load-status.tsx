import type { JSX } from 'preact';
import { dataset } from '../state/dataset.js';
import {
  cancelLoading,
  failure,
  loading,
  loadProgress,
  open,
  replaced,
  unmet,
} from '../state/loading.js';
import { listed } from '../text/format.js';
import { errorWords } from '../text/messages.js';
import { Button } from '../ui/controls.js';
import { Notice } from '../ui/notice.js';
import { ProgressBar } from '../ui/progress.js';
import { EncodingPreview } from '../views/data/encoding-preview.js';
import { Remedies } from '../views/data/finding.js';

function Failure(): JSX.Element | null {
  if (!failure.value) return null;
  const { source, error } = failure.value;
  return (
    <Notice tone="danger" onDismiss={() => (failure.value = undefined)}>
      <p>
        <strong>{source.name} could not be read</strong>
        {dataset.value ? ', so the table below is unchanged. ' : '. '}
        {errorWords(error)}
      </p>
      <Remedies finding={error} reading={failure.value} />
      <EncodingPreview source={source} error={error} />
    </Notice>
  );
}

function Replaced(): JSX.Element | null {
  if (!replaced.value) return null;
  const { source } = replaced.value;
  return (
    <Notice tone="quiet" onDismiss={() => (replaced.value = undefined)}>
      <p>
        This table took the place of <strong>{source.name}</strong>, whose settings are kept.
      </p>
      <Button onClick={() => open(source)}>Bring it back</Button>
    </Notice>
  );
}

function Unmet(): JSX.Element | null {
  if (unmet.value.length === 0) return null;
  return (
    <Notice tone="caution" onDismiss={() => (unmet.value = [])}>
      <p>
        The table has no column or class by these names, so they were not applied:{' '}
        <strong>{listed(unmet.value)}</strong>.
      </p>
    </Notice>
  );
}

export function LoadStatus(): JSX.Element {
  return (
    <>
      {loading.value && (
        <div class="loading">
          <ProgressBar
            label={`Reading ${loading.value.source.name}`}
            progress={loadProgress}
            onCancel={cancelLoading}
          />
        </div>
      )}
      <div class="banner">
        {failure.value ? <Failure /> : <Replaced />}
        <Unmet />
      </div>
    </>
  );
}
