import iris from '../../../tests/fixtures/iris.csv';
import penguins from '../../../tests/fixtures/penguins.csv';
import { fileSource, type Source } from '../state/source.js';
import { genes } from './genes.js';

export interface Sample extends Source {
  title: string;
  shape: string;
  summary: string;
}

export const samples: readonly Sample[] = [
  {
    ...fileSource('iris.csv', iris),
    title: 'Iris',
    shape: '150 × 5',
    summary: 'Which measurement of a flower tells its species?',
    preset: { target: 'Species' },
    credit: 'Iris data: Anderson (1935) and Fisher (1936).',
  },
  {
    ...fileSource('penguins.csv', penguins),
    title: 'Penguins',
    shape: '344 × 7',
    summary: 'Three species on three islands, with numbers, labels and gaps.',
    preset: { target: 'species' },
    credit:
      "Penguin data: Gorman, Williams and Fraser (2014), Palmer Station LTER, CC0, through R's modeldata.",
  },
  {
    ...genes,
    title: 'Synthetic genes',
    shape: '1,200 × 20,000',
    summary: 'Noise, with planted signals, duplicates and an XOR pair.',
  },
];
