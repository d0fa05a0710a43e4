import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { isAdmin } from "#domain/people/accounts";
import {
  creditMismatch,
  dismissPayment,
  getPaymentDetails,
  reversePayment,
  settleGuestRefund,
  verifyAgain,
} from "#domain/selling/checkout";
import { guestRefundActions, isGuestRefundAction } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { GuestRefundCard } from "../admin/guest-refunds/refund-card";
import { GuestRefundDialog } from "../admin/guest-refunds/refund-dialog";
import { ACTIONS, nameOfGuest } from "../admin/guest-refunds/refund-words";
import { PaymentActions } from "../admin/payments/payment-actions";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins, forPaymentViewers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PaymentBadge, PriceFacts, promptedNumber } from "../payments/payment-status";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { Fact, Facts, LinkFact, MoneyFact } from "../ui/facts";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Payment");
export const handle: LiveHandle<typeof loader> = {
  live: ["paymentsUpdated", "attentionUpdated"],
  // What a reversal would do depends on whether the order has been taken.
  subject: ({ payment }) => payment.orderReference ?? undefined,
};

export const loader = forPaymentViewers.loader(async ({ shop, admin, params }) => ({
  ...valueOrErrorPage(await getPaymentDetails(shop, admin, params.reference ?? "")),
  isStaff: !isAdmin(admin),
}));

const schema = z.object({
  intent: z.enum(["verify", "credit", "reverse", "dismiss", ...guestRefundActions]),
  note: z.string().optional(),
  amount: z.string().default(""),
  allowDebt: z.string().optional().transform(Boolean),
  idempotencyKey: z.string().optional(),
});

const DONE = {
  verify: "Paystack has answered. This is how the payment stands.",
  credit: "The wallet is credited.",
  reverse: "The reversal is booked.",
  dismiss: "The alert is dismissed.",
};

export const action = forAdmins.action(schema, async ({ shop, admin, params, input, refuse, finish }) => {
  const { intent, ...typed } = input;
  const reference = params.reference ?? "";
  if (isGuestRefundAction(intent)) {
    const settled = await settleGuestRefund(shop, admin, reference, { ...typed, action: intent });
    if (!settled.ok) return refuse(settled);
    const message = ACTIONS[intent].done(
      formatCedis(settled.value.amountPesewas),
      nameOfGuest(settled.value),
    );
    return finish(`/admin/payments/${settled.value.paymentReference}`, message);
  }
  const done = await {
    verify: () => verifyAgain(shop, admin, reference),
    credit: () => creditMismatch(shop, admin, { reference, ...typed }),
    reverse: () => reversePayment(shop, admin, { reference, ...typed }),
    dismiss: () => dismissPayment(shop, admin, reference),
  }[intent]();
  return done.ok ? finish(`/admin/payments/${done.value.reference}`, DONE[intent]) : refuse(done);
});

const REFUND_STATUSES = {
  pending: "under way",
  needs_attention: "held up",
  failed: "failed",
  processed: "sent",
};

export default function Payment(): ReactElement {
  const file = useLoaderData<typeof loader>();
  const { payment, history, incidents, refunds, guestRefund, isStaff } = file;
  const { reference, orderReference } = payment;
  const start = payment.promptNumber
    ? `Prompt ${payment.promptNumber} started for ${promptedNumber(payment)}.`
    : "Checkout started.";
  return (
    <>
      <PageHeader
        title={`Payment ${reference}`}
        back={{ to: "/admin/payments", label: "Paystack payments" }}
      />
      {incidents.map(({ heading, detail }) => (
        <Message key={heading} tone="warning" className="mb-4">{`${heading}. ${detail}`}</Message>
      ))}
      {payment.isUnseen && (
        <Message tone="warning" className="mb-4">
          This was started under a Paystack key that the shop no longer has. Put that key back, or look in
          that account's dashboard and refund it there if it was paid.
        </Message>
      )}
      <div className="grid items-start gap-4 md:grid-cols-2">
        <div className="grid gap-4">
          {guestRefund && <GuestRefundCard refund={guestRefund} />}
          <Card>
            <Facts>
              <Fact label="Status">
                <PaymentBadge payment={payment} />
              </Fact>
              {isGuests(payment) || isStaff ? (
                <Fact label="Payer">
                  {isGuests(payment) ? `Guest, ${nameOfGuest(payment)}` : payment.username}
                </Fact>
              ) : (
                <LinkFact label="Payer" to={`/admin/users/${payment.userId}`} text={payment.username} />
              )}
              <PriceFacts payment={payment} />
              <MoneyFact label="Total" pesewas={payment.totalPesewas} />
              {refunds.map(({ number, amount, status }) => (
                <Fact key={number} label={`Refund ${number}, ${REFUND_STATUSES[status]}`}>
                  {amount}
                </Fact>
              ))}
              {payment.reversedPesewas > 0 && (
                <MoneyFact label="Booked as reversed" pesewas={payment.reversedPesewas} />
              )}
              {orderReference && (
                <LinkFact label="Order" to={`/admin/orders/${orderReference}`} text={orderReference} />
              )}
            </Facts>
            {!isStaff && <PaymentActions file={file} />}
          </Card>
        </div>
        <Card title="History">
          <ol className="flex flex-col gap-3 text-sm">
            {[{ id: 0, detail: start, createdAt: payment.createdAt }, ...history].map((entry) => (
              <li key={entry.id}>
                <p>{entry.detail}</p>
                <DateTime at={entry.createdAt} className="text-xs text-muted" />
              </li>
            ))}
          </ol>
        </Card>
      </div>
      {!isStaff && <GuestRefundDialog file={file} />}
      <StrayRefusal />
    </>
  );
}
