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
        <ul className="grid gap-2 sm:grid-cols-2">
          {due.map(({ label, to, count }) => (
            <li key={to}>
              <Link
                to={to}
                className="flex min-h-12 items-center gap-3 rounded-xl border border-line p-2 font-semibold hover:border-accent"
              >
                <span className="min-w-11 rounded-lg bg-warning-soft px-2 py-1 text-center text-lg text-warning">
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
