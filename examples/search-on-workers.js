// Runs your own evaluator on several workers: here, the cross-validated accuracy of a classifier.
// With `concurrency` equal to the number of workers, one is always idle when `evaluate` is called.
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { featureSearch, readCsv } from 'infogain';
import KNN from 'ml-knn';

function accuracy(attributes, columns, folds = 5) {
  const labels = columns.Species;
  const matrix = labels.map((_, row) => attributes.map((name) => columns[name][row]));
  let right = 0;
  for (let fold = 0; fold < folds; fold++) {
    const isTraining = (_, row) => row % folds !== fold;
    const model = new KNN(matrix.filter(isTraining), labels.filter(isTraining), { k: 5 });
    for (let row = fold; row < labels.length; row += folds)
      if (model.predict(matrix[row]) === labels[row]) right++;
  }
  return right / labels.length;
}

async function search(workerCount) {
  const file = await openAsBlob(new URL('../tests/fixtures/iris.csv', import.meta.url));
  const columns = await (await readCsv(file)).toColumns();
  // Each worker gets the table once. After that only names and scores travel.
  const start = () => new Worker(new URL(import.meta.url), { workerData: columns });
  const workers = Array.from({ length: workerCount }, start);
  const idle = [...workers];
  try {
    return await featureSearch({
      attributes: Object.keys(columns).filter((name) => name !== 'Species'),
      mode: 'exhaustive',
      concurrency: workers.length,
      async evaluate(attributes) {
        const worker = idle.pop();
        worker.postMessage(attributes);
        const [score] = await once(worker, 'message');
        idle.push(worker);
        return score;
      },
    });
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

if (isMainThread) {
  const { best, all } = await search(3);
  console.log(`Best of ${all.length}: ${best.attributes.join(', ')}`);
  console.log(`Accuracy: ${best.score.toFixed(3)}`);
} else {
  parentPort.on('message', (names) => parentPort.postMessage(accuracy(names, workerData)));
}
