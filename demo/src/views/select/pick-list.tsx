import type { SelectedFeature } from 'infogain';
import type { ComponentChildren, JSX } from 'preact';
import type { Picks } from '../../state/selection.js';
import { openColumn } from '../../state/view.js';
import { Badges } from '../../ui/badge.js';

interface Props {
  picks: Picks;
  /** The figure beside a pick. */
  children: (pick: SelectedFeature, place: number) => ComponentChildren;
}

export function PickList({ picks, children }: Props): JSX.Element {
  return (
    <ol class="picks">
      {picks.features.map((pick, place) => (
        <li>
          <button
            type="button"
            class="name link"
            title={pick.attribute}
            onClick={() => openColumn(pick.attribute)}
          >
            {pick.attribute}
          </button>
          <Badges feature={pick} />
          <span class="number">{children(pick, place)}</span>
        </li>
      ))}
    </ol>
  );
}
