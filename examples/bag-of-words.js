// Picks the terms that tell spam from other messages, from a sparse matrix of word counts.
import { FeatureSelector } from 'infogain';

const messages = [
  ['spam', 'win a free prize now'],
  ['spam', 'claim your free prize today'],
  ['spam', 'free free tickets for the show'],
  ['spam', 'the prize is free to claim'],
  ['spam', 'your free trial ends today'],
  ['spam', 'win cash now'],
  ['spam', 'you can win the lottery'],
  ['spam', 'reply to win a car'],
  ['ham', 'the meeting is at noon'],
  ['ham', 'can you move the meeting'],
  ['ham', 'notes for the meeting today'],
  ['ham', 'lunch at noon'],
  ['ham', 'your report is ready now'],
  ['ham', 'see you at the show'],
  ['ham', 'a reply to your question'],
  ['ham', 'the car is ready'],
];

/** A row a text. A word that comes twice is listed twice, and the entries are summed. */
function bagOfWords(texts, names) {
  const columnOf = new Map(names.map((word, column) => [word, column]));
  const [indptr, indices] = [[0], []];
  for (const text of texts) {
    for (const word of text.split(' ')) if (columnOf.has(word)) indices.push(columnOf.get(word));
    indptr.push(indices.length);
  }
  const data = indices.map(() => 1);
  return { format: 'csr', shape: [texts.length, names.length], indptr, indices, data, names };
}

const labels = messages.map(([label]) => label);
const texts = messages.map(([, text]) => text);
const vocabulary = [...new Set(texts.flatMap((text) => text.split(' ')))];

// Sixteen rows are too few to hold any out, so this ranks by a score.
const selector = await new FeatureSelector({ score: 'adjustedGain', k: 2 }).fit(
  bagOfWords(texts, vocabulary),
  labels,
);
console.log(`Kept of ${vocabulary.length} terms:`, selector.selected.join(', '));

const unseen = bagOfWords(['win win a free lunch', 'the report is ready'], vocabulary);
const { shape, indptr, indices, data } = await selector.transform(unseen);
console.log(
  `Two new messages, ${shape.join(' x ')}: indptr ${indptr}; indices ${indices}; data ${data}`,
);
