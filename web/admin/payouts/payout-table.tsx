import type { ReactElement } from "react";
import type { Payout } from "#domain/money/payouts";
import { formatPhone } from "#values/phone";
import { wordReply } from "#values/replies";
import { PayoutBadge } from "../../payouts/payout-badge";
import { DateTime } from "../../ui/date-time";
import { Money } from "../../ui/money";
import { type Column, RowActions, Table } from "../../ui/table";
import { Note, RowButton } from "../lists/list-parts";

const COLUMNS: Column<Payout>[] = [
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas }) => <Money pesewas={amountPesewas} className="font-semibold" />,
  },
  {
    header: "Agent",
    place: "line",
    cell: ({ username, createdAt }) => (
      <>
        <div className="wrap-anywhere lg:max-w-44 lg:min-w-24">{username}</div>
        <Note>
          <DateTime at={createdAt} />
        </Note>
      </>
    ),
  },
  {
    header: "To",
    place: "line",
    cell: ({ phone, network, payeeName }) => (
      <>
        <span className="whitespace-nowrap">{formatPhone(phone)}</span>
        <Note>{`${network} · ${payeeName ?? "no name found"}`}</Note>
      </>
    ),
  },
  {
    header: "Status",
    place: "corner",
    cell: ({ status, isByHand }) => (
      <>
        <PayoutBadge status={status} />
        {isByHand && <Note>By hand</Note>}
      </>
    ),
  },
  {
    header: "Note",
    place: "wide",
    cell: ({ reason, problem }) => (reason || problem) && <Note>{reason || wordReply(problem)}</Note>,
  },
];

type Props = { label: string; payouts: Payout[]; canTransfer: boolean };

export function PayoutTable({ label, payouts, canTransfer }: Props): ReactElement {
  const actions: Column<Payout> = {
    header: "Actions",
    place: "actions",
    cell: (payout) => <PayoutButtons payout={payout} canTransfer={canTransfer} />,
  };
  return (
    <Table
      label={label}
      columns={[...COLUMNS, actions]}
      rows={payouts}
      rowKey={({ id }) => id}
      empty={null}
    />
  );
}

export function PayoutButtons({
  payout,
  canTransfer,
}: {
  payout: Payout;
  canTransfer: boolean;
}): ReactElement {
  const { reference, status } = payout;
  if (status !== "pending") {
    const needsCode = status === "awaiting_code";
    return (
      <RowActions>
        <RowButton opens={{ payout: reference }} variant={needsCode ? "soft" : "secondary"}>
          {needsCode ? "Enter code" : "Details"}
        </RowButton>
      </RowActions>
    );
  }
  return (
    <RowActions>
      {canTransfer && (
        <RowButton opens={{ payout: reference, decision: "approved" }} variant="soft">
          Approve
        </RowButton>
      )}
      <RowButton opens={{ payout: reference, decision: "paid" }} variant={canTransfer ? "secondary" : "soft"}>
        By hand
      </RowButton>
      <RowButton opens={{ payout: reference, decision: "declined" }} variant="softDanger">
        Decline
      </RowButton>
    </RowActions>
  );
}
