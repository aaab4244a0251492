// Writes the made-up tables of the walk-throughs into the current folder.
import { writeFileSync } from 'node:fs';

let state = 1;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
const pick = (items) => items[Math.floor(uniform() * items.length)];
const happens = (logOdds) => uniform() < 1 / (1 + Math.exp(-logOdds));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function write(name, rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  writeFileSync(name, `${lines.join('\n')}\n`);
}

function customer(index) {
  const contract = pick(['monthly', 'monthly', 'yearly', 'two-year']);
  const tenure = Math.ceil(72 * uniform() ** 1.5);
  const calls = Math.floor(-1.5 * Math.log(uniform()));
  const leaves = happens((contract === 'monthly' ? 0 : -1.8) - tenure / 20 + (calls > 3 ? 1.6 : 0));
  return {
    customer: `C${1000 + index}`,
    contract,
    tenure,
    support_calls: calls,
    age: Math.round(45 + 12 * normal()),
    region: pick(['north', 'south', 'east', 'west']),
    exit_survey: leaves ? pick(['price', 'service', 'moved']) : '',
    churn: leaves ? 'yes' : 'no',
  };
}

function loan() {
  const debt = Math.round(100 * uniform() ** 2) / 100;
  const history = uniform() < 0.1 ? -999 : Math.ceil(240 * uniform());
  const purpose = pick(['car', 'home', 'study', 'holiday', 'business']);
  const risk =
    2 * debt +
    (history < 0 ? 0.8 : -history / 150) +
    (['holiday', 'business'].includes(purpose) ? 0.7 : 0);
  const income = Math.round(Math.exp(10.5 + normal() / 2));
  return {
    debt_ratio: debt,
    months_of_history: history,
    purpose,
    income,
    status: happens(risk - 2.5) ? 'default' : 'repaid',
  };
}

/** The first five genes are higher in tumours. */
function gene(index, tissues) {
  const levels = tissues.map((tissue) =>
    (8 + normal() + (index < 5 && tissue === 'tumour' ? 2 : 0)).toFixed(2),
  );
  return bySample(`G${index + 1}`, levels);
}

const bySample = (name, cells) => ({
  gene: name,
  ...Object.fromEntries(cells.map((cell, i) => [`S${i + 1}`, cell])),
});

write('customers.csv', times(5000, customer));
write('loans.csv', times(10_000, loan));
const tissues = times(80, (sample) => (sample < 35 ? 'tumour' : 'normal'));
write('genes.csv', [
  bySample('tissue', tissues),
  ...times(10_000, (index) => gene(index, tissues)),
]);
