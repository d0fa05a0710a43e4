import { Wallet } from "lucide-react";
import { type ReactElement, useId } from "react";
import type { TopUp } from "#domain/money/top-ups";
import { formatCedis } from "#values/money";
import { Button } from "../../ui/button";
import { DateTime } from "../../ui/date-time";
import { NoRecords } from "../../ui/empty-state";
import { Money } from "../../ui/money";
import { StatusBadge } from "../../ui/status-badge";
import { type Column, RowActions, Table } from "../../ui/table";
import { useSelection } from "../../ui/use-selection";
import { BulkBar, Note, RowButton, UserCell } from "../lists/list-parts";

const COLUMNS: Column<TopUp>[] = [
  { header: "Date", place: "end", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  {
    header: "Reference",
    place: "line",
    cell: ({ reference, transactionId }) => (
      <>
        {reference}
        {transactionId && <Note>{`Transaction ${transactionId}`}</Note>}
      </>
    ),
  },
  { header: "User", place: "line", cell: (topUp) => <UserCell {...topUp} /> },
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas, askedPesewas }) => (
      <>
        <Money pesewas={amountPesewas} className="font-semibold" />
        {askedPesewas !== null && <Note>{`Asked for ${formatCedis(askedPesewas)}`}</Note>}
      </>
    ),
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

export function TopUpTable({ topUps, mayDecide }: { topUps: TopUp[]; mayDecide: boolean }): ReactElement {
  const selection = useSelection(topUps, ({ reference }) => reference);
  const { rows, selected } = selection;
  const pending = selected.filter(({ status }) => status === "pending").length;
  const form = useId();
  return (
    <div>
      <Table
        label="Top-ups"
        columns={COLUMNS.filter(({ place }) => mayDecide || place !== "actions")}
        rows={rows}
        rowKey={({ reference }) => reference}
        {...(mayDecide && { checkboxes: { selection, name: "decline", form } })}
        empty={
          <NoRecords icon={Wallet}>
            Top-ups appear here as they are requested. If a filter is set, try another.
          </NoRecords>
        }
      />
      {selected.length > 0 && (
        <BulkBar id={form} label="Selected top-ups" count={selected.length}>
          <Button
            type="submit"
            variant="softDanger"
            size="small"
            className="max-sm:grow"
            disabled={pending === 0}
          >
            {`Decline ${pending}`}
          </Button>
        </BulkBar>
      )}
    </div>
  );
}
