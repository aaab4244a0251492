import { millisecondsADay } from '../common/time.js';
import type { Kind } from '../input/types.js';
import type { Intervals } from '../runtime/operations.js';

/** Ways to show a cut, shortest first, each with the value that it would be read as. */
function* numberForms(cut: number): Generator<[string, number]> {
  for (let digits = 6; digits <= 17; digits++) {
    const rounded = Number(cut.toPrecision(digits));
    yield [String(rounded), rounded];
  }
}

function* dateForms(cut: number): Generator<[string, number]> {
  const millisecondsAndDroppedCharacters = [
    [millisecondsADay, 14],
    [60_000, 8],
    [1000, 5],
    [1, 1],
  ] as const;
  for (const [unit, dropped] of millisecondsAndDroppedCharacters) {
    const date = new Date(Math.floor(cut / unit) * unit);
    if (!Number.isNaN(date.getTime()))
      yield [date.toISOString().slice(0, -dropped), date.getTime()];
  }
  yield* numberForms(cut);
}

/** A time without a date is on 1 January 1970, which would only clutter its label. */
function* timeForms(cut: number): Generator<[string, number]> {
  for (const [text, value] of dateForms(cut))
    if (text !== '1970-01-01') yield [text.replace('1970-01-01T', ''), value];
}

/** A value of a column as a label. */
export function showValue(value: number, kind: Kind): string {
  if (kind === 'date')
    for (const [text, shown] of dateForms(value)) if (shown === value) return text;
  return String(value);
}

/** `(-Inf,5.55]`, `(5.55,6.15]`, `(6.15, Inf]`: as short as keeps them distinct and true to the values. */
export function intervalLabels({ cuts, least, greatest }: Intervals, kind: Kind): string[] {
  const isTimes =
    (least[0] as number) >= 0 && (greatest[cuts.length] as number) <= millisecondsADay;
  const formsOf = kind !== 'date' ? numberForms : isTimes ? timeForms : dateForms;
  const labels: string[] = [];
  let lower = { text: '-Inf', value: -Infinity };
  for (let bin = 0; bin < cuts.length; bin++) {
    const cut = cuts[bin] as number;
    const below = greatest[bin] as number;
    const above = Math.min(least[bin + 1] as number, cuts[bin + 1] ?? Infinity);
    let upper = { text: String(cut), value: cut };
    for (const [text, value] of formsOf(cut)) {
      if (value <= lower.value || value < below || value >= above) continue;
      upper = { text, value };
      break;
    }
    labels.push(`(${lower.text},${upper.text}]`);
    lower = upper;
  }
  return [...labels, `(${lower.text}, Inf]`];
}
