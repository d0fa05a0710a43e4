import { Link } from "@remix-run/react";
import { ChevronRight, CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { Card } from "../../ui/card";
import { type Section, shownCount, tasksOf } from "../layout/section";

/** Each kind of waiting work, with its count and a link to where it is done. */
export function WaitingCards({ sections, work }: { sections: Section[]; work: WaitingWork }): ReactElement {
  const due = tasksOf(sections).filter(({ count }) => count(work) > 0);
  return (
    <Card title="Waiting for you">
      {due.length === 0 ? (
        <p className="flex items-center gap-2 text-sm text-muted">
          <CircleCheck size={20} className="text-success" />
          Nothing is waiting.
        </p>
      ) : (
        <ul className="grid divide-line max-sm:-my-2 max-sm:divide-y sm:grid-cols-2 sm:gap-2">
          {due.map(({ label, to, count }) => (
            <li key={to}>
              <Link
                to={to}
                className="flex min-h-11 items-center gap-3 border-line font-semibold hover:border-accent max-sm:text-sm sm:rounded-xl sm:border sm:p-2"
              >
                <span className="min-w-11 rounded-lg bg-warning-soft px-1 py-1 text-center text-warning sm:text-lg">
                  {shownCount(count(work))}
                </span>{" "}
                <span className="flex-1">{label}</span>
                <ChevronRight size={18} className="text-muted" />
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
