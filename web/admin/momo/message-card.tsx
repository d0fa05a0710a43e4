import { Link, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage, MessageStatus } from "#domain/money/top-ups";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Money } from "../../ui/money";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { ACTIONS, actionsFor } from "./review-dialog";

export const STATUS_BADGES: Record<MessageStatus, [string, Tone]> = {
  credited: ["Credited", "success"],
  bound: ["Approved by hand", "success"],
  dismissed: ["Dismissed", "neutral"],
  held: ["Held", "danger"],
  review: ["To review", "warning"],
  recorded: ["Recorded", "info"],
  ignored: ["Ignored", "neutral"],
};
const KINDS: Record<ListedMessage["kind"], string> = {
  received: "received",
  sent: "paid out",
  withheld: "withheld",
  reversed: "reversed",
  other: "other message",
};

export function MessageCard({ message }: { message: ListedMessage }): ReactElement {
  const { id, amountPesewas, kind, sender, text, why, user, approvals, topUpReference } = message;
  const [approval] = approvals;
  const [label, tone] = STATUS_BADGES[message.status];
  const [params] = useSearchParams();
  return (
    <Card>
      <div className="flex items-start justify-between gap-3">
        <h3 className="font-semibold first-letter:uppercase">
          {amountPesewas !== null && <Money pesewas={amountPesewas} />} {KINDS[kind]}
        </h3>
        <Badge tone={tone}>{label}</Badge>
      </div>
      <p className="text-xs text-muted wrap-anywhere">
        From {sender}, <DateTime at={message.createdAt} />
      </p>
      <div className="mt-3 flex flex-col gap-2 text-sm wrap-anywhere">
        {why && <p className="font-medium">{why}</p>}
        <blockquote className="rounded-xl bg-page p-3 whitespace-pre-wrap text-muted">{text}</blockquote>
        {user && (
          <p>
            {topUpReference ? "User" : "Likely user"}: <b>{user.username}</b> ({user.phone}),{" "}
            {topUpReference ? (
              <Link className="link" to={`/admin/finance?q=${topUpReference}`}>
                top-up {topUpReference}
              </Link>
            ) : (
              `by ${user.by}`
            )}
          </p>
        )}
        {approval && (
          <p>
            Top-up <b>{approval.reference}</b> of {approval.username} was approved by hand for this amount.
            {user && !approval.isOwn && " That is another user."}
          </p>
        )}
      </div>
      <div className="mt-3 flex flex-wrap gap-2 empty:hidden">
        {actionsFor(message).map((action) => (
          <ButtonLink
            key={action}
            to={`?${new URLSearchParams({ ...Object.fromEntries(params), deed: action, message: String(id) })}`}
            variant={action === "dismiss" ? "softDanger" : "soft"}
            size="small"
            preventScrollReset
          >
            {ACTIONS[action].label}
          </ButtonLink>
        ))}
      </div>
    </Card>
  );
}
