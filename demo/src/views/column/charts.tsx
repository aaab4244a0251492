import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Chart, Legend } from '../../charts/chart.js';
import { ClassColors, isOrdered } from '../../charts/classes.js';
import { effectPlot } from '../../charts/effects.js';
import { histogramPlot } from '../../charts/histogram.js';
import { levelBars, levelsOf } from '../../charts/levels.js';
import type { Description, Histogram } from '../../state/column.js';
import { positive } from '../../state/settings.js';
import { unfolded } from '../../state/view.js';
import { measureOf } from '../../text/findings.js';
import { capitalized, counted } from '../../text/format.js';
import { Button, Select } from '../../ui/controls.js';
import { Pager } from '../../ui/pager.js';

const pointing = 'Point at a bar, or tap it, for its rows.';
const levelsAPage = 40;
const mostClassChoices = 200;

function ClassSelect({ column }: { column: Description }): JSX.Element | null {
  const { classes } = column.target;
  if (isOrdered(column.target) || classes.length < 2) return null;
  const choices = classes.slice(0, mostClassChoices).map((name) => [name, name] as const);
  return (
    <Select
      label="Class"
      choices={classes.length > 2 ? [[undefined, 'All classes'], ...choices] : choices}
      value={classes.length > 2 ? positive.value : (positive.value ?? column.positive)}
      onChange={(name) => (positive.value = name)}
    />
  );
}

/** What the target is in each bin or label: a rate, a mean, or the mix of its classes. */
export function Effects({ column }: { column: Description }): JSX.Element {
  const { attribute, target, cuts, otherLevels, overall } = column;
  const page = useSignal(0);
  const levels = useMemo(() => levelsOf(column), [column]);
  const at = Math.min(page.value, Math.ceil(levels.length / levelsAPage) - 1);
  const shown = useMemo(() => levels.slice(at * levelsAPage, (at + 1) * levelsAPage), [levels, at]);
  const colors = new ClassColors(target);
  const subject = overall ? capitalized(measureOf(column)) : target.name;
  const isUnfolded = unfolded.value === attribute;
  return (
    <section class="effects">
      <Chart
        name="effects"
        title={`${subject} in each ${cuts ? 'bin' : 'value'} of ${attribute}`}
        caption={<h3>{overall ? subject : `Classes in each ${cuts ? 'bin' : 'value'}`}</h3>}
        legend={overall ? [] : colors.legend}
        of={shown}
        hint={overall ? 'The bands are 95% intervals.' : pointing}
        draw={(width) =>
          overall ? effectPlot(shown, column, width) : levelBars(shown, colors, width)
        }
      />
      {!overall && <Legend colors={colors} />}
      <div class="actions">
        <ClassSelect column={column} />
        {(otherLevels || isUnfolded) && (
          <Button onClick={() => (unfolded.value = isUnfolded ? undefined : attribute)}>
            {isUnfolded
              ? 'Show fewer'
              : `Show all ${counted(column.levels - Math.sign(column.missing), 'value')}`}
          </Button>
        )}
        <Pager
          noun="values"
          page={at}
          size={levelsAPage}
          total={levels.length}
          onChange={(to) => (page.value = to)}
        />
      </div>
    </section>
  );
}

export function Distribution(props: { column: Description; histogram: Histogram }): JSX.Element {
  const { column, histogram } = props;
  const colors = new ClassColors(column.target);
  const { counts, spacing } = histogram;
  const outer = [counts.at(-1), spacing === 'values' ? [] : counts[0]];
  const hasTails = outer.some((bar) => bar?.some(Boolean));
  const scale = spacing === 'log' ? ', on a log scale' : '';
  return (
    <section class="distribution">
      <Chart
        name="histogram"
        title={`${column.attribute} by ${column.target.name}`}
        caption={
          <h3>
            Rows{column.cuts?.length ? ' and cuts' : ''}
            {scale}
          </h3>
        }
        legend={colors.legend}
        of={column}
        hint={`${hasTails ? 'An outer bar holds all that lies beyond. ' : ''}${pointing}`}
        draw={(width) => histogramPlot(column, histogram, colors, width)}
      />
      <Legend colors={colors} />
    </section>
  );
}
