import type { JSX } from 'preact';
import { Chart, Legend } from '../../charts/chart.js';
import { ClassColors } from '../../charts/classes.js';
import { histogram, isDrawable } from '../../charts/histogram.js';
import { levelBars, type Level } from '../../charts/levels.js';
import type { Description } from '../../state/column.js';
import { whole } from '../../text/format.js';
import { inWords } from '../../text/intervals.js';

/** The bins or labels that get a bar, then the rest as one, then the missing values. */
function levelsOf({ bins, otherLevels, cuts }: Description): Level[] {
  const levels = bins.flatMap(({ label, counts }): Level[] =>
    label === null ? [] : [{ label: cuts ? inWords(label) : label, counts }],
  );
  if (otherLevels) {
    const { levels: others, counts } = otherLevels;
    levels.push({ label: `${whole(others)} more`, counts, isAside: true });
  }
  const missing = bins.find(({ label }) => label === null);
  return missing
    ? [...levels, { label: 'missing', counts: missing.counts, isAside: true }]
    : levels;
}

export function Distribution({ column }: { column: Description }): JSX.Element {
  const { attribute, target, cuts, histogram: bars } = column;
  const colors = new ClassColors(target);
  const level = cuts ? 'bin' : 'value';
  return (
    <section class="distribution">
      <Legend colors={colors} />
      {bars && isDrawable(bars) && !column.flags.includes('constant') && (
        <Chart
          name="histogram"
          title={`${attribute} by ${target.name}`}
          caption={<h3>Rows by class{cuts?.length ? ', and the cuts' : ''}</h3>}
          legend={colors.legend}
          of={column}
          draw={(width) => histogram(column, bars, colors, width)}
        />
      )}
      <Chart
        name="classes"
        title={`${target.name} in each ${level} of ${attribute}`}
        caption={<h3>Classes in each {level}</h3>}
        legend={colors.legend}
        of={column}
        draw={(width) => levelBars(levelsOf(column), colors, width)}
      />
    </section>
  );
}
