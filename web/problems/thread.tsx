import type { ReactElement } from "react";
import type { ListedProblem, Note } from "#domain/selling/problems";
import { causeLabels } from "#values/problem-causes";
import { classNames } from "../ui/class-names";
import { DateTime } from "../ui/date-time";
import { Badge } from "../ui/status-badge";

/** `buyer` is what to call whoever reported it. */
export function Thread({ notes, buyer }: { notes: Note[]; buyer: string }): ReactElement {
  const headings: Record<Note["kind"], string> = {
    reported: `${buyer} reported`,
    added: `${buyer} added`,
    replied: "The shop replied",
    closed: "The shop closed it",
    refunded: "The shop refunded the order",
  };
  return (
    <ol aria-label="Messages" aria-live="polite" className="grid grid-cols-1 gap-2">
      {notes.map(({ number, kind, text, cause, createdAt }) => (
        <li
          key={number}
          className={classNames(
            "rounded-xl px-3.5 py-2.5",
            kind === "reported" || kind === "added" ? "mr-6 bg-sunken" : "ml-6 bg-accent-soft",
          )}
        >
          <p className="flex flex-wrap justify-between gap-x-3 text-xs">
            <span className="font-semibold wrap-anywhere">{headings[kind]}</span>
            <DateTime at={createdAt} />
          </p>
          {cause && <p className="mt-1 font-semibold">{causeLabels[cause]}</p>}
          {text && <p className="mt-1 whitespace-pre-line wrap-anywhere">{text}</p>}
        </li>
      ))}
    </ol>
  );
}

export function ProblemBadge({ status, isAnswered }: ListedProblem): ReactElement {
  if (status === "open")
    return <Badge tone={isAnswered ? "info" : "warning"}>{isAnswered ? "Replied" : "Waiting"}</Badge>;
  return <Badge tone="neutral">{status === "closed" ? "Closed" : "Refunded"}</Badge>;
}
