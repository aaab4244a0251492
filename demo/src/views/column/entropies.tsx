import type { JSX } from 'preact';
import type { Description } from '../../state/column.js';
import { decimal } from '../../text/format.js';

/** The sum that gives a column its information gain. */
export function Entropies({ column }: { column: Description }): JSX.Element {
  const { entropies, infoGain, unit } = column;
  const terms = [
    ['', 'Column', 'H(X)', entropies.feature],
    ['+', 'Target', 'H(Y)', entropies.target],
    ['−', 'Together', 'H(X,Y)', entropies.joint],
    ['=', 'Info gain', 'I(X;Y)', infoGain],
  ] as const;
  return (
    <section>
      <h3>Entropies, in {unit}s</h3>
      <dl class="sum">
        {terms.map(([sign, name, symbol, value]) => (
          <div data-sign={sign}>
            <dt>
              {name} <var>{symbol}</var>
            </dt>
            <dd>{decimal(value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
