// The steps of forward selection, for features that have been tested.
import { counted } from '../common/wording.js';
import type { Wanted } from '../input/dataset.js';
import type { ForwardPicks } from '../runtime/operations.js';
import type { Analysis } from './analysis.js';

export async function pickForward(
  analysis: Analysis,
  { k, seed }: { k: number; seed: number },
): Promise<ForwardPicks> {
  const { call, dataset, features, given } = analysis;
  const places = await call.ask('startForward', { given, seed });
  await dataset.stream(
    Array.from(places, (place) => features[place] as Wanted),
    (columns, at) => call.send('codeForForward', { columns, at }),
    'coding',
  );
  const found = await call.ask('pickForward', k);
  if (found.sampledRows !== undefined) {
    const message = `The picks were made on a sample of ${counted(found.sampledRows, 'row')}, drawn so that no rare class is lost. Another \`seed\` draws another sample.`;
    call.warnings.push({ code: 'sampled-rows', message });
  }
  return found;
}
