import type { RankedFeature } from 'infogain';
import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { current, excludeRow, findingsEnd, listed, order } from '../../state/list.js';
import { isFinding, type Ranked } from '../../state/ranking.js';
import { opened, search, showsAllScores, wantedOrder } from '../../state/view.js';
import { once } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { useSize } from '../../ui/use-size.js';
import { listColumns, type ListColumn } from './list-columns.js';

/** In pixels, for the header too. */
const rowHeight = 36;
const rowsBeyondView = 4;

function Heading({ column: { style, title, hint, sortsBy } }: { column: ListColumn }): JSX.Element {
  const { by, falling } = order.value;
  const isSorted = by === sortsBy;
  const sort = (next: typeof by): void => {
    const fallsAtFirst = !['rank', 'attribute', 'pValue', 'qValue'].includes(next);
    wantedOrder.value = { by: next, falling: isSorted ? !falling : fallsAtFirst };
  };
  const direction = falling ? 'descending' : 'ascending';
  return (
    <div
      role="columnheader"
      class={style}
      title={hint}
      aria-sort={isSorted ? direction : undefined}
    >
      {sortsBy ? (
        <button type="button" onClick={() => sort(sortsBy)}>
          {title}
          {isSorted && <Icon name={falling ? 'down' : 'up'} />}
        </button>
      ) : (
        title
      )}
    </div>
  );
}

function Row(props: { feature: RankedFeature; index: number; columns: ListColumn[] }): JSX.Element {
  const { feature, index, columns } = props;
  const open = (): void => {
    opened.value = feature.attribute;
    // On a narrow screen the panel is below the list.
    document.querySelector('.column-panel h2')?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <div
      role="row"
      id={`row-${index}`}
      class={isFinding(feature) ? '' : 'weak'}
      aria-rowindex={index + 2}
      aria-selected={feature === current.value}
      onClick={open}
    >
      {columns.map((column) => (
        <div role="gridcell" class={column.style}>
          {column.cell(feature)}
        </div>
      ))}
      <div role="gridcell" class="action">
        <button
          type="button"
          tabIndex={-1}
          title={`Exclude ${feature.attribute}`}
          onClick={once(() => excludeRow(feature))}
        >
          <Icon name="close" />
        </button>
      </div>
    </div>
  );
}

/** It takes the room of a row. The rows below it say the same by their flags. */
const Line = (): JSX.Element => (
  <div class="line" aria-hidden>
    <span>Below this line, luck could look as strong</span>
  </div>
);

/** Only the rows in view exist, so the list is as smooth at 20,000 rows as at 20. */
export function RankingList({ ranked }: { ranked: Ranked }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const rowsInView = Math.ceil((useSize(scroller, 'height') || innerHeight * 0.6) / rowHeight);
  const [topRow, setTopRow] = useState(0);
  const features = listed.value;
  const columns = listColumns(ranked);
  const at = current.value ? features.indexOf(current.value) : -1;
  const begin = Math.max(0, Math.min(topRow, features.length - rowsInView) - rowsBeyondView);
  const end = begin + rowsInView + 2 * rowsBeyondView;

  const line = findingsEnd.value ?? Infinity;
  /** How many rows' room lies above a row, the line's included. */
  const above = (index: number): number => index + Number(index > line);

  const reveal = (row: number): void => {
    const index = row === 0 ? 0 : row + Number(row >= line);
    const list = scroller.current as HTMLElement;
    const least = (index + 2) * rowHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), index * rowHeight);
  };
  useLayoutEffect(() => {
    if (topRow > 0) reveal(0);
  }, [order.value, search.value, ranked.target.name]);
  useLayoutEffect(() => {
    if (at > 0) reveal(at);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Delete' && current.value && !event.repeat) excludeRow(current.value);
    const page = Math.max(1, rowsInView - 2);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    // No row is open once the last has been excluded.
    const from = at < 0 ? features.length : at;
    const next = Math.min(Math.max(from + step, 0), features.length - 1);
    opened.value = features[next]?.attribute;
    reveal(next);
  };

  return (
    <>
      <div
        ref={scroller}
        class={`list ${showsAllScores.value ? 'all-scores' : ''}`}
        style={{ '--row': `${rowHeight}px`, '--digits': String(ranked.features.length).length }}
        role="grid"
        tabIndex={0}
        aria-label="Ranked columns"
        aria-rowcount={features.length + 1}
        aria-activedescendant={at >= begin && at < end ? `row-${at}` : undefined}
        onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / rowHeight))}
        onKeyDown={onKeyDown}
      >
        <div role="row" class="head" aria-rowindex={1}>
          {columns.map((column) => (
            <Heading column={column} />
          ))}
          <div role="columnheader" class="action">
            <span class="unseen">Exclude</span>
          </div>
        </div>
        <div
          role="rowgroup"
          style={{
            height: `${above(features.length) * rowHeight}px`,
            paddingTop: `${above(begin) * rowHeight}px`,
          }}
        >
          {features.slice(begin, end).map((feature, i) => (
            <Fragment key={feature.attribute}>
              {begin + i === line && <Line />}
              <Row feature={feature} index={begin + i} columns={columns} />
            </Fragment>
          ))}
        </div>
      </div>
      {features.length === 0 && (
        <p class="no-match hint">
          {search.value ? `No column matches “${search.value}”.` : 'Every column is excluded.'}
        </p>
      )}
    </>
  );
}
