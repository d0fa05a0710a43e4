import { Wallet } from "lucide-react";
import type { ReactElement } from "react";
import type { TopUp } from "#domain/top-ups/top-up";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { Money } from "../ui/money";
import { StatusBadge } from "../ui/status-badge";
import { type Column, RowActions, Table } from "../ui/table";
import { Note, RowButton, UserCell } from "./list-parts";

const COLUMNS: Column<TopUp>[] = [
  { header: "Date", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  {
    header: "Reference",
    cell: ({ reference, transactionId }) => (
      <>
        {reference}
        {transactionId && <Note>{`Transaction ${transactionId}`}</Note>}
      </>
    ),
  },
  { header: "User", place: "wide", cell: (topUp) => <UserCell {...topUp} /> },
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas }) => <Money pesewas={amountPesewas} className="font-semibold" />,
  },
  {
    header: "Status",
    place: "corner",
    cell: ({ status, reason }) => (
      <>
        <StatusBadge status={status} />
        {reason && <Note>{reason}</Note>}
      </>
    ),
  },
  {
    header: "Actions",
    place: "actions",
    cell: ({ reference, status }) => (
      <RowActions>
        <RowButton opens={{ decision: "approved", reference }} variant="soft" disabled={status !== "pending"}>
          Approve
        </RowButton>
        <RowButton
          opens={{ decision: "declined", reference }}
          variant="softDanger"
          disabled={status !== "pending"}
        >
          Decline
        </RowButton>
      </RowActions>
    ),
  },
];

export function TopUpTable({ topUps }: { topUps: TopUp[] }): ReactElement {
  return (
    <Table
      label="Top-ups"
      columns={COLUMNS}
      rows={topUps}
      rowKey={({ id }) => id}
      empty={
        <NoRecords icon={Wallet}>
          Top-ups appear here as they are requested. If a filter is set, try another.
        </NoRecords>
      }
    />
  );
}
