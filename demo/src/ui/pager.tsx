import type { JSX } from 'preact';
import { whole } from '../text/format.js';
import { Button } from './controls.js';

interface Props {
  /** What is paged through, such as "columns". */
  noun: string;
  page: number;
  size: number;
  total: number;
  onChange: (page: number) => void;
}

/** It shows nothing where one page holds all. */
export function Pager({ noun, page, size, total, onChange }: Props): JSX.Element | null {
  if (total <= size) return null;
  const end = Math.min(total, (page + 1) * size);
  return (
    <>
      <span class="hint">
        {whole(page * size + 1)}–{whole(end)} of {whole(total)}
      </span>
      <Button
        icon="previous"
        label={`Previous ${noun}`}
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      />
      <Button
        icon="next"
        label={`Next ${noun}`}
        disabled={end === total}
        onClick={() => onChange(page + 1)}
      />
    </>
  );
}
