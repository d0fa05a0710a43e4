import type { ReactElement } from "react";

export type FigureRow = { label: string; note?: string; figures: readonly string[] };

type Props = {
  /** Names the table for screen readers. */
  label: string;
  /** The header of the labels, then one for each figure. */
  headers: readonly string[];
  rows: readonly FigureRow[];
};

/** Labelled rows of a figure or two. It is narrow enough to stay a table on a phone. */
export function FigureTable({ label, headers, rows }: Props): ReactElement {
  return (
    <table aria-label={label} className="w-full text-right text-sm max-[359px]:text-xs">
      <thead>
        <tr>
          {headers.map((header) => (
            <th key={header} scope="col" className="pb-2 text-xs font-semibold text-muted first:text-left">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.label} className="border-t border-line align-baseline">
            <th scope="row" className="py-2.5 text-left font-normal wrap-anywhere">
              {row.label}
              {row.note && <span className="block text-xs text-muted">{row.note}</span>}
            </th>
            {row.figures.map((figure, place) => (
              <td key={headers[place + 1]} className="py-2.5 pl-3 whitespace-nowrap last:font-semibold">
                {figure}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
