import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/selling/checkout";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { Money } from "../ui/money";
import { PaymentBadge } from "./payment-status";

/** More would push the orders off a phone's screen. */
const SHOWN = 2;

/** Payments through Paystack that have bought and credited nothing so far. */
export function UnconfirmedPayments({ payments }: { payments: ShownPayment[] }): ReactElement | null {
  if (payments.length === 0) return null;
  const older = payments.slice(SHOWN);
  return (
    <Card className="mb-4 pt-4 pb-2">
      <h2 className="font-semibold">Payments not confirmed</h2>
      <Rows payments={payments.slice(0, SHOWN)} />
      {older.length > 0 && (
        <details className="border-t border-line">
          <summary className="link cursor-pointer py-3 text-sm">{`${older.length} older`}</summary>
          <Rows payments={older} />
        </details>
      )}
    </Card>
  );
}

function Rows({ payments }: { payments: ShownPayment[] }): ReactElement {
  return (
    <ul className="divide-y divide-line">
      {payments.map((payment) => (
        <li
          key={payment.reference}
          className="relative flex items-start justify-between gap-3 py-2.5 text-sm"
        >
          <div className="min-w-0">
            <Link
              to={`/home/payments/${payment.reference}`}
              className="link wrap-anywhere after:absolute after:inset-0"
            >
              {payment.description}
            </Link>
            <DateTime at={payment.createdAt} className="block text-muted" />
          </div>
          <div className="flex shrink-0 flex-col items-end gap-1">
            <PaymentBadge payment={payment} />
            <Money pesewas={payment.totalPesewas} className="font-semibold" />
          </div>
        </li>
      ))}
    </ul>
  );
}
