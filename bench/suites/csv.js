import { rankFeatures, readCsv } from 'infogain';
import Papa from 'papaparse';
import { inferSchema, initParser } from 'udsv';
import { csvShapes, makeCsv } from '../lib/csv-files.js';
import { race } from '../lib/timing.js';

const fileBytes = 50e6;

function fileOf(shape) {
  const { header, body } = makeCsv(csvShapes[shape], fileBytes);
  return Buffer.concat([header, body]);
}

// The peers are handed text that is already decoded, and udsv gives columns, its quickest form.
const udsv = (text) => initParser(inferSchema(text)).typedCols(text);
const papa = (text) => Papa.parse(text, { header: true, dynamicTyping: true });

const read = async (bytes, threads) => (await readCsv(bytes, { threads })).dispose();

export default async function* () {
  for (const shape of ['numeric', 'mixed', 'orders']) {
    const bytes = fileOf(shape);
    const text = bytes.toString();
    yield {
      work: `\`readCsv\`, ${shape}`,
      against: 'udsv, typed',
      times: await race(
        { peer: () => udsv(text), one: () => read(bytes, 1), two: () => read(bytes, 2) },
        { rounds: 3 },
      ),
      targets: [3, 5],
    };
    const blob = new Blob([bytes]);
    const rank = (threads) => rankFeatures(blob, { target: 'y', threads });
    yield {
      work: `a CSV Blob to a ranking, ${shape}`,
      against: "Papa Parse's typed parse",
      times: await race(
        { peer: () => papa(text), one: () => rank(1), two: () => rank(2) },
        { rounds: 3 },
      ),
      targets: shape === 'orders' ? [] : [10, 18],
    };
  }

  const [tall, wide] = ['10 million rows', '20,000 columns'].map(fileOf);
  yield {
    work: '`readCsv`, 20,000 columns',
    against: 'as many bytes in 10 million rows, one thread',
    times: await race(
      { peer: () => read(tall, 1), one: () => read(wide, 1), two: () => read(wide, 2) },
      { rounds: 3 },
    ),
  };
}
