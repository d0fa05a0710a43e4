import { Link } from "@remix-run/react";
import { Smartphone } from "lucide-react";
import type { ReactElement } from "react";
import type { MomoPayment } from "#domain/money/top-ups";
import type { Page } from "#values/page";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { EmptyState } from "../../ui/empty-state";
import { Pager } from "../../ui/list-controls";
import { PageHeader } from "../../ui/page-header";
import { Badge } from "../../ui/status-badge";
import { STATUS_BADGES } from "./message-card";

export type PaymentListProps = { payments: Page<MomoPayment>; all: boolean };

/** The mobile-money page as staff see it: what came in, and what became of it. */
export function PaymentList({ payments, all }: PaymentListProps): ReactElement {
  return (
    <>
      <PageHeader title="MoMo texts" description="Payments that reached the shop's phone." />
      <div className="mb-3 flex flex-wrap items-center justify-between gap-3">
        <h2 className="text-lg font-bold">{all ? "All payments" : "Waiting for an admin"}</h2>
        <ButtonLink to={all ? "/admin/momo" : "?all"} variant="secondary" size="small">
          {all ? "Show those waiting" : "Show all payments"}
        </ButtonLink>
      </div>
      {payments.rows.length === 0 && (
        <EmptyState icon={Smartphone} title={all ? "No payments yet" : "Nothing is waiting"}>
          A payment shows here once the shop's phone has forwarded its text.
        </EmptyState>
      )}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        {payments.rows.map((payment) => (
          <PaymentCard key={payment.id} {...payment} />
        ))}
      </div>
      {(payments.next || payments.previous) && <Pager page={payments} />}
    </>
  );
}

function PaymentCard({
  description,
  status,
  why,
  username,
  topUpReference,
  createdAt,
}: MomoPayment): ReactElement {
  const [label, tone] = STATUS_BADGES[status];
  return (
    <Card className="flex flex-col gap-2 text-sm wrap-anywhere">
      <div className="flex items-center justify-between gap-3">
        <DateTime at={createdAt} className="text-xs text-muted" />
        <Badge tone={tone}>{label}</Badge>
      </div>
      <p className="font-semibold">{description}</p>
      {why && <p className="text-muted">{why}</p>}
      {topUpReference && (
        <Link className="link" to={`/admin/finance?q=${topUpReference}`}>
          {`Top-up ${topUpReference} of ${username}`}
        </Link>
      )}
    </Card>
  );
}
