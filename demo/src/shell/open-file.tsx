import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { loadFile } from '../state/loading.js';
import { Button } from '../ui/controls.js';

export function OpenFile({ look, children }: { look?: 'primary'; children: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (picker: HTMLInputElement): void => {
    loadFile(picker.files?.[0]);
    // So that the same file, once edited, can be picked again.
    picker.value = '';
  };
  return (
    <>
      <Button look={look} icon="upload" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} type="file" hidden onChange={({ currentTarget }) => take(currentTarget)} />
    </>
  );
}
