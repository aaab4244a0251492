import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Figure } from '../../charts/chart.js';
import type { Swatch } from '../../charts/palette.js';
import { Venn } from '../../charts/venn.js';
import { openColumn } from '../../state/view.js';
import { whole } from '../../text/format.js';

export interface PickSet extends Swatch {
  names: ReadonlySet<string>;
}

/** The columns of each region. A region has a bit for each set that it lies in. */
function regionsOf(sets: readonly PickSet[]): Map<number, string[]> {
  const regions = new Map([7, 3, 5, 6, 1, 2, 4].map((region) => [region, [] as string[]]));
  for (const name of new Set(sets.flatMap(({ names }) => [...names]))) {
    const region = sets.reduce((bits, { names }, i) => bits | (Number(names.has(name)) << i), 0);
    regions.get(region)?.push(name);
  }
  return regions;
}

function titleOf(members: readonly PickSet[], sets: number): string {
  if (members.length === sets) return sets === 2 ? 'Both' : 'All three';
  return `Only ${members.map(({ label }) => label).join(' and ')}`;
}

/** Where two or three methods agree: a Venn diagram, and each region's columns beside it. */
export function Overlap({ sets }: { sets: readonly PickSet[] }): JSX.Element {
  const regions = regionsOf(sets);
  const pointed = useSignal<number>();
  return (
    <>
      <section class="card overlap">
        <Figure
          name="venn"
          title={`Columns picked by ${sets.map(({ label }) => label).join(', ')}`}
          of={sets}
          caption={<h3>Where the methods agree</h3>}
        >
          <Venn sets={sets} regions={regions} pointed={pointed} />
        </Figure>
      </section>
      <ul class="card regions" aria-label="Regions">
        {[...regions].map(([region, names]) => {
          const members = sets.filter((_, i) => (region >> i) & 1);
          return (
            names.length > 0 && (
              <li
                class={pointed.value === region ? 'pointed' : ''}
                onPointerEnter={() => (pointed.value = region)}
                onPointerLeave={() => (pointed.value = undefined)}
              >
                <h4>
                  {members.map(({ color }) => (
                    <span class="swatch round" style={{ background: color }} />
                  ))}
                  {titleOf(members, sets.length)} <span class="hint">{whole(names.length)}</span>
                </h4>
                {names.map((name) => (
                  <button type="button" class="chip" onClick={() => openColumn(name)}>
                    <span class="name">{name}</span>
                  </button>
                ))}
              </li>
            )
          );
        })}
      </ul>
    </>
  );
}
