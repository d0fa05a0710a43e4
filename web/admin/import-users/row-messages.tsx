import type { ReactElement } from "react";
import type { DryRun } from "#domain/office/user-import";

export function RowMessages({ count, first }: DryRun["problems"]): ReactElement {
  return (
    <ul className="divide-y divide-line text-sm wrap-anywhere">
      {first.map(({ line, text }) => (
        <li key={line} className="py-2.5">
          <span className="font-semibold">Row {line}:</span> {text}
        </li>
      ))}
      {count > first.length && (
        <li className="py-2.5 text-muted">And {(count - first.length).toLocaleString("en")} more.</li>
      )}
    </ul>
  );
}
