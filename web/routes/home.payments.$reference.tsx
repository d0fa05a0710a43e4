import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { checkOwnPayment, getOwnPayment, paymentPort } from "#domain/selling/checkout";
import { Form, SubmitButton } from "../forms/form";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PaymentBadge, PriceFacts, paymentWording } from "../payments/payment-status";
import { usePaymentWatch } from "../payments/use-payment-watch";
import { ButtonLink, buttonClasses } from "../ui/button";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { DateFact, Fact, Facts } from "../ui/facts";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Payment");
export const handle: LiveHandle = { live: ["CurrUserUpdated"] };

export const loader = forUsers.loader(async ({ shop, user, params }) => {
  const payment = await getOwnPayment(shop, user, params.reference ?? "");
  return { payment: valueOrErrorPage(payment), scriptUrl: paymentPort.of(shop)?.inlineScriptUrl ?? null };
});

export const action = forUsers.action(z.object({}), async ({ shop, user, params, refuse }) => {
  const checked = await checkOwnPayment(shop, user, params.reference ?? "");
  return checked.ok ? null : refuse(checked);
});

export default function Payment(): ReactElement {
  const { payment, scriptUrl } = useLoaderData<typeof loader>();
  const isOpen = payment.status === "open";
  const mayPay = isOpen && !payment.isPaidFromWallet && payment.openState !== "being_returned";
  const isPaying = usePaymentWatch(isOpen, payment, mayPay ? scriptUrl : null);
  const isUnknown = payment.openState === "unknown";
  return (
    <div className="mx-auto max-w-md">
      <PageHeader title="Payment" back={{ to: "/home", label: "Shop" }} />
      <Card className="pb-2">
        <div className="flex flex-col gap-3 border-b border-dashed border-line pb-5">
          <div aria-live="polite" className="flex flex-col items-center gap-2 text-center">
            <PaymentBadge payment={payment} />
            <Money pesewas={payment.totalPesewas} className="text-3xl font-bold tracking-tight" />
            <p className="text-sm text-muted">
              {isPaying ? "Opening Paystack…" : paymentWording(payment).text}
            </p>
            {payment.isPaidFromWallet && (
              <Message tone="info" className="text-left">
                You paid for this order from your wallet, so there is nothing left to pay here. Any payment
                that still arrives goes to your wallet, less the fee.
              </Message>
            )}
          </div>
          {isOpen ? (
            <>
              {mayPay && (
                <a
                  href={payment.authorizationUrl}
                  className={buttonClasses({ variant: isUnknown ? "secondary" : "primary" })}
                >
                  {payment.openState === "failed" ? "Try again" : "Continue to Paystack"}
                </a>
              )}
              <Form replace preventScrollReset>
                <SubmitButton variant="soft">Check again</SubmitButton>
              </Form>
            </>
          ) : payment.orderReference ? (
            <ButtonLink to={`/home/orders/${payment.orderReference}`}>See your order</ButtonLink>
          ) : (
            <ButtonLink to="/home">Buy a bundle</ButtonLink>
          )}
        </div>
        <Facts>
          <PriceFacts payment={payment} />
          <Fact label="Reference">
            <span className="max-sm:text-sm">{payment.reference}</span>
            <CopyButton text={payment.reference} what="the reference" />
          </Fact>
          <DateFact label="Date" at={payment.createdAt} />
        </Facts>
      </Card>
    </div>
  );
}
