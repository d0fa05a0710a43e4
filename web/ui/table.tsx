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
   * Its place on a phone's card: the heading, the corner opposite it, a whole line, or a whole line of
   * buttons. Other cells sit two to a line, each under its header. `end` is the right of a compact line.
   */
  place?: "title" | "corner" | "wide" | "actions" | "end";
};

type Props<Row> = {
  /** Names the table for screen readers. */
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  /** Shown in place of a table with no rows. */
  empty: ReactNode;
  /** Makes a phone's card two or three lines: only figures keep their header, and it sits beside them. */
  isCompact?: boolean;
  /** Adds a checkbox to each row, sent as `name` with the form whose id is `form`. */
  checkboxes?: { selection: Selection; name: string; form: string };
};

/** A table on a desk, and a list of cards with the same facts on a phone. */
export function Table<Row>(props: Props<Row>): ReactElement {
  const { label, columns, rows, rowKey, empty, isCompact, checkboxes } = props;
  if (rows.length === 0) return <>{empty}</>;
  return (
    <div className="border-line lg:overflow-x-auto lg:rounded-2xl lg:border lg:bg-surface lg:shadow-card">
      <table className="data-table" aria-label={label} data-compact={isCompact}>
        <thead>
          <tr>
            {checkboxes && (
              <th scope="col" data-place="select">
                <label className="flex min-h-11 items-center gap-3 px-3 font-medium max-lg:pl-4">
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
                {columns.map(({ header, cell, align, place }) => (
                  <td
                    key={header}
                    data-label={showsHeader({ align, place }, isCompact) ? header : undefined}
                    data-place={place}
                    data-align={align}
                  >
                    {cell(row)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function showsHeader({ align, place }: Pick<Column<unknown>, "align" | "place">, isCompact = false): boolean {
  if (place === "title" || place === "corner" || place === "actions") return false;
  return !isCompact || align === "right";
}

type PagedProps<Row> = Pick<Props<Row>, "label" | "columns" | "isCompact"> & {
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
  return <div className="flex items-center gap-2 max-lg:flex-wrap max-lg:*:flex-1">{children}</div>;
}
