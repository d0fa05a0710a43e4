import { ChevronDown } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Page } from "#values/page";
import { Pager } from "./list-controls";
import type { Selection } from "./use-selection";

export type Column<Row> = {
  header: string;
  cell: (row: Row) => ReactNode;
  /** For money. */
  align?: "right";
  /**
   * Its place in a phone's row. The first line is `title` and `corner`, and up to two more are a `line` and
   * an `end` each, or a `fullLine`. The first button of `actions` takes the place of the ends. The rest shows
   * when the row is opened: cells with no place, `wide` ones, the other buttons, and anything with the class
   * `row-detail`.
   */
  place?: "title" | "corner" | "line" | "fullLine" | "end" | "actions" | "rareActions" | "wide";
  /** Puts the header beside a figure that would not explain itself in a closed row. */
  isLabelled?: boolean;
  /** Keeps a `title` from being cut short, as one that is money always is. */
  isUncut?: boolean;
};

type Props<Row> = {
  /** Names the table for screen readers. */
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  /** Shown in place of a table with no rows. */
  empty: ReactNode;
  /** Adds a checkbox to each row, sent as `name` with the form whose id is `form`. */
  checkboxes?: { selection: Selection; name: string; form: string };
};

/** A table on a desk, and on a phone a list of short rows that open to show the same facts. */
export function Table<Row>(props: Props<Row>): ReactElement {
  const { label, columns, rows, rowKey, empty, checkboxes } = props;
  if (rows.length === 0) return <>{empty}</>;
  const folds = columns.some(
    (column) => isDetail(column) || column.place === "actions" || column.place === "rareActions",
  );
  return (
    <div className="border-line lg:overflow-x-auto lg:rounded-2xl lg:border lg:bg-surface lg:shadow-card">
      <table className="data-table" aria-label={label}>
        <thead>
          <tr>
            {checkboxes && (
              <th scope="col" data-place="select">
                <label className="flex min-h-11 items-center gap-3 px-3 font-medium max-lg:-mt-2 max-lg:-mb-1 max-lg:w-fit max-lg:pl-3.25">
                  <input
                    type="checkbox"
                    className="size-5"
                    checked={checkboxes.selection.all}
                    onChange={checkboxes.selection.toggleAll}
                  />
                  <span className="lg:sr-only">Select all</span>
                </label>
              </th>
            )}
            {columns.map(({ header, align }) => (
              <th key={header} scope="col" data-align={align}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const id = String(rowKey(row));
            return (
              <tr key={id}>
                {checkboxes && (
                  <td data-place="select">
                    <label className="grid size-11 place-items-center">
                      <input
                        type="checkbox"
                        className="size-5"
                        aria-label={`Select ${id}`}
                        name={checkboxes.name}
                        form={checkboxes.form}
                        value={id}
                        checked={checkboxes.selection.ids.includes(id)}
                        onChange={() => checkboxes.selection.toggle(id)}
                      />
                    </label>
                  </td>
                )}
                {columns.map(({ header, cell, align, place, isLabelled, isUncut }) => (
                  <td
                    key={header}
                    data-label={isLabelled || isDetail({ place }) ? header : undefined}
                    data-place={place}
                    data-align={align}
                    data-uncut={place === "title" && (isUncut || align) ? "" : undefined}
                  >
                    {cell(row)}
                  </td>
                ))}
                {folds && <RowToggle />}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function isDetail({ place }: Pick<Column<unknown>, "place">): boolean {
  return place === undefined || place === "wide";
}

/** The stylesheet opens the row while this is open, so it needs no script. */
function RowToggle(): ReactElement {
  return (
    <td data-place="toggle">
      <details className="group">
        <summary
          aria-label="Whole row"
          className="pointer-events-auto grid size-11 place-items-center pb-2 pl-1 text-muted -outline-offset-4"
        >
          <ChevronDown size={18} className="group-open:rotate-180" />
        </summary>
      </details>
    </td>
  );
}

type PagedProps<Row> = Pick<Props<Row>, "label" | "columns"> & {
  page: Page<Row>;
  children: ReactNode;
};

/** One page of a list, with Prev and Next. Its children are shown in place of a table with no rows. */
export function PagedTable<Row extends { id: string | number }>(props: PagedProps<Row>): ReactElement {
  const { page, children, ...table } = props;
  return (
    <>
      <Table {...table} rows={page.rows} rowKey={({ id }) => id} empty={children} />
      <Pager page={page} />
    </>
  );
}

/** Lays out the buttons of an `actions` cell. */
export function RowActions({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="row-actions flex items-center gap-2 max-lg:flex-wrap max-lg:*:flex-1">{children}</div>
  );
}
