import { Link } from "@remix-run/react";
import { Smartphone } from "lucide-react";
import type { ReactElement } from "react";
import type { MomoPayment } from "#domain/money/top-ups";
import type { Page } from "#values/page";
import { DateTime } from "../../ui/date-time";
import { EmptyState } from "../../ui/empty-state";
import { Pager } from "../../ui/list-controls";
import { PageHeader } from "../../ui/page-header";
import { type Column, Table } from "../../ui/table";
import { ListHeading } from "./list-heading";
import { MessageBadge } from "./message-table";

const COLUMNS: Column<MomoPayment>[] = [
  { header: "Received", place: "title", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  { header: "Payment", place: "line", cell: ({ description }) => description },
  {
    header: "Top-up",
    cell: ({ topUpReference, username }) =>
      topUpReference && (
        <Link className="link" to={`/admin/finance?q=${topUpReference}`}>
          {`Top-up ${topUpReference} of ${username}`}
        </Link>
      ),
  },
  { header: "What the shop knows", place: "line", cell: ({ why }) => why },
  { header: "Status", place: "corner", cell: ({ status }) => <MessageBadge status={status} /> },
];

export type PaymentListProps = { payments: Page<MomoPayment>; all: boolean };

/** The mobile-money page as staff see it: what came in, and what became of it. */
export function PaymentList({ payments, all }: PaymentListProps): ReactElement {
  return (
    <>
      <PageHeader title="MoMo texts" description="Payments that reached the shop's phone." />
      <ListHeading
        waiting={{ title: "Waiting for an admin", link: "Show those waiting" }}
        all={{ title: "All payments", link: "Show all payments" }}
      />
      {payments.rows.length === 0 && (
        <EmptyState icon={Smartphone} title={all ? "No payments yet" : "Nothing is waiting"}>
          A payment shows here once the shop's phone has forwarded its text.
        </EmptyState>
      )}
      <Table
        label="MoMo payments"
        columns={COLUMNS}
        rows={payments.rows}
        rowKey={({ id }) => id}
        empty={null}
      />
      {(payments.next || payments.previous) && <Pager page={payments} />}
    </>
  );
}
