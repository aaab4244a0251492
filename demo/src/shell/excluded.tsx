import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { excluded, restore } from '../state/settings.js';
import { counted, whole } from '../text/format.js';
import { bound, Button, once, Search } from '../ui/controls.js';
import { DialogButton } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';

const mostInBar = 6;
const mostInDialog = 100;

function Chips({ names }: { names: readonly string[] }): JSX.Element {
  return (
    <>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-label={`Restore ${name}`}
          onClick={once(() => restore([name]))}
        >
          <span class="name">{name}</span>
          <Icon name="close" />
        </button>
      ))}
    </>
  );
}

function EveryExcluded(): JSX.Element {
  const search = useSignal('');
  const sought = search.value.trim().toLowerCase();
  const matches = [...excluded.value].filter((name) => name.toLowerCase().includes(sought));
  return (
    <>
      <div class="actions">
        <Search label="Search excluded columns" {...bound(search)} />
        {sought && matches.length > 0 && (
          <Button onClick={() => restore(matches)}>
            Restore {counted(matches.length, 'match', 'matches')}
          </Button>
        )}
      </div>
      <div class="excluded">
        <Chips names={matches.slice(0, mostInDialog)} />
      </div>
      <p class="hint">
        Press a column to restore it.
        {matches.length > mostInDialog &&
          ` Search to find the other ${whole(matches.length - mostInDialog)}.`}
      </p>
    </>
  );
}

export function Excluded(): JSX.Element | null {
  const names = [...excluded.value];
  if (names.length === 0) return null;
  return (
    <div class="excluded" role="group" aria-label="Excluded columns">
      <span class="hint">Excluded</span>
      <Chips names={names.slice(-mostInBar)} />
      {names.length > mostInBar && (
        <DialogButton look="quiet" text={`See all ${whole(names.length)}`} title="Excluded columns">
          {() => <EveryExcluded />}
        </DialogButton>
      )}
      {names.length > 1 && (
        <Button look="quiet" onClick={() => restore(names)}>
          Restore all
        </Button>
      )}
    </div>
  );
}
