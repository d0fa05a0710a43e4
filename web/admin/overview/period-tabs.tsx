import type { ReactElement } from "react";
import type { Overview } from "#domain/office/overview";
import { type ComparisonName, comparisonNames, type Stretch } from "#values/comparisons";
import { dayMs, formatDate, formatTime, nextMidnight } from "#values/dates";
import { ButtonLink } from "../../ui/button";

const LABELS: Record<ComparisonName, string> = {
  today: "Today",
  week: "7 days",
  "30-days": "30 days",
  "this-month": "This month",
  "last-month": "Last month",
};

export function PeriodTabs({ name, current, previous, firstOrderAt }: Overview): ReactElement {
  const startedLate = firstOrderAt !== null && firstOrderAt >= nextMidnight(previous.start);
  return (
    <div className="mb-3 md:mb-4">
      <nav aria-label="Period" className="flex flex-wrap gap-2 max-sm:*:grow max-sm:*:basis-1/4">
        {comparisonNames.map((one) => (
          <ButtonLink
            key={one}
            to={`?period=${one}`}
            size="small"
            variant={one === name ? "primary" : "secondary"}
            aria-current={one === name ? "true" : undefined}
            preventScrollReset
          >
            {LABELS[one]}
          </ButtonLink>
        ))}
      </nav>
      <p className="mt-3 text-sm text-muted">
        {`${describe(current)}, against ${describe(previous)}.`}
        {startedLate &&
          ` Your first order was on ${formatDate(firstOrderAt)}, so the period before is not a full one.`}
      </p>
    </div>
  );
}

function describe({ start, end }: Stretch): string {
  const days = [...new Set([formatDate(start), formatDate(end - 1)])].join(" – ");
  return end % dayMs === 0 ? days : `${days} up to ${formatTime(end - 1)}`;
}
