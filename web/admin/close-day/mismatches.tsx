import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import type { DayClose, Mismatch } from "#domain/office/day-close";
import { formatDateTime } from "#values/dates";
import { sumOf } from "#values/money";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { Message } from "../../ui/message";
import { Badge } from "../../ui/status-badge";

/** Up to this many are shown at once. With more, each kind is folded, so that the figures stay within reach. */
const MAX_UNFOLDED = 4;

export function Mismatches({ mismatches, openElsewhere, balancedAt, asAt }: DayClose): ReactElement {
  const total = sumOf(mismatches, (kind) => kind.count);
  return (
    <Card title="What does not match">
      <Message tone={total > 0 ? "warning" : "success"} className="-mt-1">
        {total > 0
          ? `${plural(total, "thing")} to look into.`
          : `The shop found nothing amiss${asAt ? " so far" : ""}.`}
      </Message>
      {mismatches.map((kind) => (
        <Kind key={kind.heading} {...kind} isOpen={total <= MAX_UNFOLDED} />
      ))}
      <p className="mt-3 text-sm text-muted">
        {balancedAt && `The books balanced on ${formatDateTime(balancedAt)}.`}
        {!balancedAt &&
          (asAt ? "The books are checked each night. " : "No check since this day has passed. ")}
        {!balancedAt && (
          <Link to="/admin/books" className="link underline">
            Check the books
          </Link>
        )}
      </p>
      {openElsewhere > 0 && (
        <p className="mt-2 text-sm">
          <Link to="/admin/attention" className="link underline">
            {`${plural(openElsewhere, "thing")} from other days still to settle`}
          </Link>
        </p>
      )}
    </Card>
  );
}

function Kind({
  heading,
  advice,
  items,
  count,
  isOpen,
}: Mismatch & { count: number; isOpen: boolean }): ReactElement {
  return (
    <details open={isOpen} className="group border-b border-line text-sm">
      <summary className="flex min-h-12 cursor-pointer list-none items-center gap-2 py-2 font-semibold">
        <ChevronRight size={18} className="shrink-0 text-muted group-open:rotate-90" />
        <span className="grow">{heading}</span>
        <Badge tone="warning">{count}</Badge>
      </summary>
      <p className="text-muted">{advice}</p>
      <ul className="my-2 grid gap-2 md:grid-cols-2">
        {items.map(({ label, detail, to }) => (
          <li key={`${to} ${label}`}>
            <Link
              to={to}
              className="block h-full min-h-11 rounded-xl bg-page px-3 py-3 wrap-anywhere hover:bg-sunken"
            >
              <span className="block font-semibold text-accent">{label}</span> {detail}
            </Link>
          </li>
        ))}
      </ul>
      {count > items.length && (
        <p className="mb-2 text-muted">{`And ${count - items.length} more, which show as these are settled.`}</p>
      )}
    </details>
  );
}
