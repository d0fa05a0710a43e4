import type { ReactElement } from "react";
import type { Stretch } from "#values/comparisons";
import { dayOf } from "#values/dates";
import { ButtonLink } from "../../ui/button";

/** Each that takes a period opens on the overview's own. */
export function MoreReports({ start, end }: Stretch): ReactElement {
  const period = `?from=${dayOf(start)}&to=${dayOf(end - 1)}`;
  const reports = {
    Summary: "/admin/statistics",
    Profit: `/admin/profit${period}`,
    Books: `/admin/books${period}`,
    "Close the day": "/admin/close-day",
  };
  return (
    <nav aria-labelledby="more-reports" className="mt-6">
      <h2 id="more-reports" className="mb-2 font-semibold">
        In more detail
      </h2>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {Object.entries(reports).map(([label, to]) => (
          <ButtonLink key={label} to={to} variant="secondary" size="small">
            {label}
          </ButtonLink>
        ))}
      </div>
    </nav>
  );
}
