// What is chosen for a table when it is opened or read again.

import type { RunOptions } from 'infogain';
import type { Dataset } from './dataset.js';
import { guessTarget, summaryOf } from './guess-target.js';
import type { Choices } from './source.js';

/** As much of `wanted` as the table allows, with a guess in place of a target that it lacks. */
export async function choicesFor(
  { source, table }: Dataset,
  wanted: Partial<Choices>,
  run: RunOptions,
): Promise<Choices> {
  const names = new Set(table.columns.map(({ name }) => name));
  const known = [wanted.target, source.preset?.target].find(
    (name) => name !== undefined && names.has(name),
  );
  const target = known ?? (await guessTarget(table, run));
  const { groups, positive, excluded = [], isTargetGuessed = known === undefined } = wanted;
  const summary = positive === undefined ? undefined : await summaryOf(table, target, run);
  return {
    target,
    isTargetGuessed,
    positive: summary?.target.classes.find((name) => name === positive),
    groups: typeof groups === 'string' && !names.has(groups) ? undefined : groups,
    excluded: new Set([...excluded].filter((name) => names.has(name))),
  };
}

/** The columns and the class that were wanted, and that the table turned out not to have. */
export function unmetOf(wanted: Partial<Choices>, chosen: Choices): string[] {
  const single = (['target', 'groups', 'positive'] as const).flatMap((choice) => {
    const name = wanted[choice];
    return typeof name === 'string' && name !== chosen[choice] ? [name] : [];
  });
  return [...single, ...[...(wanted.excluded ?? [])].filter((name) => !chosen.excluded.has(name))];
}
