import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OwnPayout } from "#domain/money/payouts";
import { formatCedis } from "#values/money";
import type { Page } from "#values/page";
import { formatPhone } from "#values/phone";
import { Form, SubmitButton } from "../forms/form";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { useListAddress } from "../ui/list-address";
import { PayoutBadge } from "./payout-badge";

const RETURNED = "The money is back in your earnings.";
const NOTES: Record<OwnPayout["status"], string> = {
  pending: "Waiting for the shop to approve it.",
  sending: "Approved, and on its way.",
  paid: "",
  declined: RETURNED,
  cancelled: RETURNED,
  failed: `It did not go through. ${RETURNED}`,
};

export function OwnPayoutList({ page }: { page: Page<OwnPayout> }): ReactElement | null {
  if (page.rows.length === 0) return null;
  return (
    <Card title="Payouts" className="mt-3">
      <ul className="divide-y divide-line border-t border-line">
        {page.rows.map((payout) => (
          <PayoutRow key={payout.id} payout={payout} />
        ))}
      </ul>
      <nav aria-label="Pages of payouts" className="flex justify-between gap-3 text-sm empty:hidden">
        {page.previous && <PageLink cursor={page.previous} text="Newer payouts" />}
        {page.next && <PageLink cursor={page.next} text="Older payouts" />}
      </nav>
    </Card>
  );
}

function PayoutRow({ payout }: { payout: OwnPayout }): ReactElement {
  const { reference, amountPesewas, phone, status, reason, createdAt } = payout;
  return (
    <li className="flex items-start justify-between gap-3 py-3 last:pb-0">
      <div className="min-w-0 text-sm wrap-anywhere">
        <p className="font-semibold">
          {formatCedis(amountPesewas)} <span className="whitespace-nowrap">{`to ${formatPhone(phone)}`}</span>
        </p>
        <p className="text-muted">{`${NOTES[status]}${reason && ` Reason: ${reason}`}`}</p>
        <p className="mt-0.5 text-xs text-muted">
          <DateTime at={createdAt} /> <span className="whitespace-nowrap">{reference}</span>
        </p>
      </div>
      <div className="flex shrink-0 flex-col items-end gap-2">
        <PayoutBadge status={status} />
        {status === "pending" && (
          <Form intent="cancelPayout" values={{ reference }} movesMoney preventScrollReset>
            <SubmitButton variant="secondary" size="small" aria-label={`Cancel payout ${reference}`}>
              Cancel
            </SubmitButton>
          </Form>
        )}
      </div>
    </li>
  );
}

function PageLink({ cursor, text }: { cursor: string; text: string }): ReactElement {
  return (
    <Link
      to={useListAddress({ payouts: cursor })}
      className="link inline-flex min-h-11 items-center"
      preventScrollReset
    >
      {text}
    </Link>
  );
}
