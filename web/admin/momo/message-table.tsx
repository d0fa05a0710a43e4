import { Link, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage, MessageStatus } from "#domain/money/top-ups";
import { ButtonLink } from "../../ui/button";
import { classNames } from "../../ui/class-names";
import { DateTime } from "../../ui/date-time";
import { Money } from "../../ui/money";
import { Badge } from "../../ui/status-badge";
import { type Column, Table } from "../../ui/table";
import type { Tone } from "../../ui/tone";
import { Note } from "../lists/list-parts";
import { ACTIONS, actionsFor } from "./review-dialog";

const STATUS_BADGES: Record<MessageStatus, [string, Tone]> = {
  credited: ["Credited", "success"],
  bound: ["Matched", "success"],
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

const COLUMNS: Column<ListedMessage>[] = [
  {
    header: "Payment",
    place: "title",
    cell: ({ amountPesewas, kind }) => (
      <p className="font-semibold first-letter:uppercase lg:min-w-24">
        {amountPesewas !== null && <Money pesewas={amountPesewas} />}{" "}
        <span className="font-normal max-lg:text-xs">{KINDS[kind]}</span>
      </p>
    ),
  },
  {
    header: "Received",
    place: "line",
    cell: ({ createdAt, sender }) => (
      <>
        <DateTime at={createdAt} />
        <Note>{`From ${sender}`}</Note>
      </>
    ),
  },
  {
    header: "Text",
    place: "wide",
    cell: ({ text }) => (
      <blockquote className="rounded-xl bg-page p-3 whitespace-pre-wrap text-muted wrap-anywhere lg:min-w-56">
        {text}
      </blockquote>
    ),
  },
  { header: "What the shop knows", place: "line", cell: (message) => <Findings {...message} /> },
  {
    header: "Status",
    place: "corner",
    cell: ({ status }) => <MessageBadge status={status} />,
  },
  // A text should be read before it is acted on, so a closed row has no button.
  { header: "Actions", place: "rareActions", cell: (message) => <Actions message={message} /> },
];

export function MessageTable({ messages }: { messages: ListedMessage[] }): ReactElement {
  return <Table label="MoMo texts" columns={COLUMNS} rows={messages} rowKey={({ id }) => id} empty={null} />;
}

export function MessageBadge({ status }: { status: MessageStatus }): ReactElement {
  const [label, tone] = STATUS_BADGES[status];
  return <Badge tone={tone}>{label}</Badge>;
}

function Findings({ why, user, approvals: [approval], topUpReference }: ListedMessage): ReactElement {
  return (
    <>
      {why && <p className="font-medium">{why}</p>}
      {user && (
        <p className={classNames("wrap-anywhere", !!why && "row-detail mt-1")}>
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
        <p className="row-detail mt-1 wrap-anywhere">
          Top-up <b>{approval.reference}</b> of {approval.username} was approved by hand for this amount.
          {user && !approval.isOwn && " That is another user."}
        </p>
      )}
    </>
  );
}

function Actions({ message }: { message: ListedMessage }): ReactElement | null {
  const [params] = useSearchParams();
  const actions = actionsFor(message);
  if (actions.length === 0) return null;
  return (
    <div className="flex flex-wrap gap-2 *:grow lg:flex-col lg:py-1.5">
      {actions.map((action) => (
        <ButtonLink
          key={action}
          to={`?${new URLSearchParams({ ...Object.fromEntries(params), deed: action, message: String(message.id) })}`}
          variant={action === "dismiss" ? "softDanger" : "soft"}
          size="small"
          preventScrollReset
        >
          {ACTIONS[action].label}
        </ButtonLink>
      ))}
    </div>
  );
}
