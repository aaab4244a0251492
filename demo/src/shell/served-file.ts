// `infogain explore sales.csv` serves the page with a tag that says what to open.

import { readCsv, type CsvOptions } from 'infogain';
import { load } from '../state/loading.js';
import type { Choices, Source } from '../state/source.js';

interface Served extends Pick<Choices, 'groups' | 'positive'> {
  url: string;
  name: string;
  target?: string;
  exclude?: string[];
  csv?: CsvOptions;
}

function servedSource({ url, name, target, exclude, groups, positive }: Served): Source {
  const source: Source = {
    name,
    preset: { target, excluded: new Set(exclude), groups, positive },
    // It is fetched once, so that the page still works after the command has ended.
    async read(options) {
      source.content ??= await fetch(url, { signal: options.signal }).then(contentOf, refuse);
      return readCsv(source.content, options);
    },
  };
  return source;
}

const contentOf = (response: Response): Promise<Blob> => (response.ok ? response.blob() : refuse());

function refuse(): never {
  throw new DOMException('The file was not sent.', 'NotFoundError');
}

export function openServedFile(): void {
  const tag = document.querySelector<HTMLMetaElement>('meta[name=infogain-open]');
  if (!tag) return;
  const served = JSON.parse(tag.content) as Served;
  void load(servedSource(served), served.csv);
}
