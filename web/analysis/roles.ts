import { InfogainError, refuseOptions } from '../common/errors.js';
import { quote } from '../common/wording.js';
import { sliceCells } from '../input/cells.js';
import type { Wanted } from '../input/dataset.js';
import { NameIndex } from '../input/names.js';
import type { Call } from '../runtime/call.js';
import { parseFormula } from './formula.js';
import type { EvidenceOptions, TargetOptions } from './options.js';

/** Which columns a call uses, and as what. */
export interface Roles {
  /** If the target is a column. */
  target: Wanted | undefined;
  /** If `groups` names a column. */
  groups: Wanted | undefined;
  /** In the order given or, by default, the table's. */
  features: Wanted[];
  /** Their names. */
  attributes: string[];
  /** The places among them of the columns in `given`, or of the `feature`. */
  given: number[];
}

export type RoleOptions = EvidenceOptions & {
  given?: readonly string[] | undefined;
  feature?: string;
};

function fromFormula(formula: string, index: NameIndex): { target: number; features: number[] } {
  const parsed = parseFormula(formula);
  const target = index.find(parsed.target, '`formula`');
  const features = new Set<number>();
  for (const { sign, name } of parsed.terms) {
    const columns = name === undefined ? allBut(target, index) : [index.find(name, '`formula`')];
    for (const column of columns) {
      if (sign === '+') features.add(column);
      else features.delete(column);
    }
  }
  return { target, features: [...features] };
}

function allBut(target: number | undefined, { names }: NameIndex): number[] {
  const columns = names.map((_, column) => column);
  if (target !== undefined) columns.splice(target, 1);
  return columns;
}

function fromNames(
  options: TargetOptions,
  index: NameIndex,
): { target: number | undefined; features: number[] } {
  const target =
    typeof options.target === 'string' ? index.find(options.target, '`target`') : undefined;
  const named = options.features?.map((name) => index.find(name, '`features`'));
  return { target, features: named ? [...new Set(named)] : allBut(target, index) };
}

/** The name under which a target that is a vector appears in results and in `types`. */
export const vectorTargetName = 'target';

export async function assignRoles(
  call: Call,
  names: readonly string[],
  options: RoleOptions,
): Promise<Roles> {
  const index = new NameIndex(names);
  if (
    options.formula !== undefined &&
    (options.target !== undefined || options.features !== undefined)
  ) {
    refuseOptions('`formula` takes the place of `target` and `features`. Give one or the other.');
  }
  const { target, features: listed } =
    options.formula === undefined ? fromNames(options, index) : fromFormula(options.formula, index);
  const groups =
    typeof options.groups === 'string' ? index.find(options.groups, '`groups`') : undefined;
  if (groups !== undefined && groups === target)
    refuseOptions(
      `${quote(options.groups)} is the target, so it cannot also be the \`groups\`.`,
      names[groups],
    );
  const excluded = new Set(options.exclude?.map((name) => index.find(name, '`exclude`')));
  if (groups !== undefined) excluded.add(groups);
  const features = excluded.size > 0 ? listed.filter((column) => !excluded.has(column)) : listed;
  // These are features, whether or not they are among those listed.
  const required =
    options.feature === undefined
      ? options.given?.map((name) => index.find(name, '`given`'))
      : [index.find(options.feature, '`feature`')];
  const given = Array.from(new Set(required), (column) => {
    const place = features.indexOf(column);
    return place >= 0 ? place : features.push(column) - 1;
  });
  if (target !== undefined && features.includes(target)) {
    const column = names[target] as string;
    refuseOptions(`${quote(column)} is the target, so it cannot also be a feature.`, column);
  }
  if (features.length === 0)
    throw new InfogainError(
      'no-features',
      'There are no features: no column is left besides the target.',
    );

  const namesVector = (name: string): boolean =>
    name === vectorTargetName && typeof options.target === 'object' && !names.includes(name);
  const declared = new Map(
    Object.entries(options.types ?? {})
      .filter(([name]) => !namesVector(name))
      .map(([name, kind]) => [index.find(name, '`types`'), kind]),
  );
  const want = (column: number): Wanted => ({ index: column, kind: declared.get(column) });
  return {
    target: target === undefined ? undefined : want(target),
    groups: groups === undefined ? undefined : { index: groups, kind: 'categorical' },
    given,
    features: await call.build(features.length, sliceCells, (place) =>
      want(features[place] as number),
    ),
    attributes: await call.build(
      features.length,
      sliceCells,
      (place) => names[features[place] as number] as string,
    ),
  };
}
