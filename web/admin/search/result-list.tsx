import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { StatusBadge } from "../../ui/status-badge";
import type { ResultGroup } from "./result-groups";

export function ResultList({ label, hits, allAt }: ResultGroup): ReactElement {
  return (
    <section aria-label={label} className="mb-4 break-inside-avoid">
      <div className="mb-1.5 flex items-center justify-between px-1">
        <h2 className="text-sm font-semibold text-muted">{label}</h2>
        {allAt && (
          <Link to={allAt} className="link -my-3 py-3 pl-3 text-sm">
            See all
          </Link>
        )}
      </div>
      <ul className="divide-y divide-line overflow-clip rounded-2xl border border-line bg-surface">
        {hits.map(({ to, title, status, detail, aside }, place) => (
          <li key={place}>
            <Link to={to} className="block px-3.5 py-2.5 -outline-offset-2 hover:bg-sunken">
              <span className="flex items-center justify-between gap-2">
                <span className="text-sm font-semibold wrap-anywhere">{title}</span>
                {status && <StatusBadge status={status} />}
              </span>
              <span className="mt-0.5 flex justify-between gap-2 text-xs text-muted">
                <span className="truncate">{detail}</span>
                <span className="shrink-0">{aside}</span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
