import type { JSX } from 'preact';
import { dataset } from '../state/dataset.js';
import { cancelLoading, failure, loading, loadProgress } from '../state/loading.js';
import { Button } from '../ui/controls.js';
import { Notice } from '../ui/notice.js';
import { ProgressBar } from '../ui/progress.js';
import { Finding } from '../views/data/finding.js';

export function LoadStatus(): JSX.Element | null {
  if (loading.value) {
    const label = `Reading ${loading.value.name}`;
    return (
      <div class="loading">
        <ProgressBar label={label} progress={loadProgress} onCancel={cancelLoading} />
      </div>
    );
  }
  if (!failure.value) return null;
  const { source, error } = failure.value;
  return (
    <div class="failure">
      <Notice tone="danger">
        <Finding finding={error} reading={failure.value}>
          <strong>{source.name} could not be read</strong>
          {dataset.value ? ', so the table below is unchanged. ' : '. '}
        </Finding>
        <Button
          look="quiet"
          icon="close"
          label="Dismiss"
          onClick={() => (failure.value = undefined)}
        />
      </Notice>
    </div>
  );
}
