// The steps by which features get their p-values, with the groups that the rows come in.
import { counted, quote } from '../common/wording.js';
import type { Dataset, Wanted } from '../input/dataset.js';
import type { BinningRule, Detail } from '../runtime/operations.js';
import type { Analysis } from './analysis.js';
import { defaultFdr } from './options.js';

/** The engine's `Role`. */
const Role = { namedLikeId: 1, groupId: 2 } as const;

/** `id`, `customer_id`, `customerId`, `ID number` or `order no.`, but not `paid`. */
const isNamedLikeId = (name: string): boolean =>
  // This quick test rules out nearly all the names of a wide table.
  /id|serial|key|no|nr|number/i.test(name) &&
  (/(?:^|[^a-z])(?:(?:u?id|identifier|serial)(?:$|[^a-z])|(?:key|no|nr|number)\W*$)/i.test(name) ||
    /[a-z]I[Dd]$/.test(name));

async function setGroups(
  analysis: Analysis,
  name: string,
  dataset: Dataset,
  column: Wanted,
): Promise<void> {
  await dataset.stream([column], (columns) => {
    analysis.groups = { name, count: analysis.call.send('setGroups', columns) };
  });
}

/** Looks for groups among the features that have been binned. It sets any that it finds, and marks their IDs in `roles`. */
async function inferGroups(analysis: Analysis, roles: Uint8Array): Promise<boolean> {
  const { call, dataset, features, attributes } = analysis;
  const candidates = await call.ask('listGroupCandidates');
  if (candidates.length === 0) return false;
  call.send(
    'startGrouping',
    await dataset.load(Array.from(candidates, (place) => features[place] as Wanted)),
  );
  await dataset.stream(
    features,
    (columns, at) => call.send('compareWithCandidates', { columns, at }),
    'grouping',
  );
  const found = await call.ask('finishGrouping');
  if (!found) return false;

  const column = attributes[found.feature] as string;
  for (const place of found.ids) roles[place] = Role.groupId;
  await setGroups(analysis, column, dataset, features[found.feature] as Wanted);
  await call.flush();
  const message =
    `The rows seem to come in ${counted(analysis.groups?.count.value ?? 0, 'group')}: those with the same ${quote(column)} share the values of some columns and a tendency of the target. ` +
    'So what describes a group was judged on the groups, and not on the rows. If the rows are independent, say `groups: false`. If another column tells the groups, name it in `groups`.';
  call.warnings.push({ code: 'grouped-rows', message, column });
  return true;
}

/** Makes the session's target, with the groups that the options name. */
async function setTarget(analysis: Analysis, method: BinningRule['method']): Promise<void> {
  const { dataset, groupsColumn } = analysis;
  const { groups } = analysis.options;
  await analysis.setTarget({ fine: method === 'auto', tested: true });
  if (groupsColumn)
    await setGroups(analysis, dataset.names[groupsColumn.index] as string, dataset, groupsColumn);
  if (typeof groups === 'object')
    await setGroups(analysis, 'groups', analysis.datasetOfVector('groups', groups), {
      index: 0,
      kind: 'categorical',
    });
}

async function rolesByName({ call, attributes }: Analysis): Promise<Uint8Array> {
  const roles = new Uint8Array(attributes.length);
  await call.inSlices(roles.length, 8192, (begin, end) => {
    for (let place = begin; place < end; place++) {
      if (isNamedLikeId(attributes[place] as string)) roles[place] = Role.namedLikeId;
    }
  });
  return roles;
}

function binInRoles(
  analysis: Analysis,
  roles: Uint8Array,
  detail: Detail,
  binning: BinningRule,
): Promise<void> {
  analysis.call.send('startFeatures', roles);
  return analysis.binFeatures(detail, binning);
}

/** Makes the session's target and features, and settles which of those are weak. */
export async function testFeatures(
  analysis: Analysis,
  detail: Detail,
  method: BinningRule['method'],
): Promise<void> {
  const { groups, fdr = defaultFdr } = analysis.options;
  await setTarget(analysis, method);
  const roles = await rolesByName(analysis);
  await binInRoles(analysis, roles, detail, { method });
  if (groups === undefined && (await inferGroups(analysis, roles)))
    await binInRoles(analysis, roles, detail, { method });
  analysis.call.send('controlDiscoveries', fdr);
}

/** The same for the feature at `place` alone. The others only show the groups, and are dropped. */
export async function testOneFeature(
  analysis: Analysis,
  place: number,
  binning: BinningRule,
): Promise<void> {
  const { groups, fdr = defaultFdr } = analysis.options;
  await setTarget(analysis, binning.method);
  const roles = await rolesByName(analysis);
  if (groups === undefined) {
    await binInRoles(analysis, roles, 'scores', { method: binning.method });
    await inferGroups(analysis, roles);
  }
  analysis.narrowTo(place);
  await binInRoles(analysis, roles.slice(place, place + 1), 'scores', binning);
  analysis.call.send('controlDiscoveries', fdr);
}
