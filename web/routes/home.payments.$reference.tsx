import { redirect } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  followOwnPayment,
  getOwnPayment,
  paymentPort,
  promptOwnAgain,
  submitOwnCode,
} from "#domain/selling/checkout";
import { formatCedis } from "#values/money";
import { Form, SubmitButton } from "../forms/form";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PaymentBadge, PriceFacts, paymentWording, promptedNumber } from "../payments/payment-status";
import { PromptSteps } from "../payments/prompt-steps";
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

const text = z.string();
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("check").optional() }),
  z.object({ intent: z.literal("code"), code: text }),
  z.object({
    intent: z.literal("retry"),
    after: z.coerce.number().int(),
    payerPhone: text,
    payerNetwork: text,
  }),
]);

export const action = forUsers.action(schema, async ({ shop, user, params, context, input, refuse }) => {
  const reference = params.reference ?? "";
  if (input.intent !== "code" && input.intent !== "retry") {
    const checked = await followOwnPayment(shop, user, reference);
    return checked.ok ? null : refuse(checked);
  }
  const sent = await (input.intent === "code"
    ? submitOwnCode(shop, user, reference, input.code)
    : promptOwnAgain(shop, user, reference, { ...input, address: context.address }));
  return sent.ok ? redirect(`/home/payments/${sent.value.payment.reference}`, 303) : refuse(sent);
});

export default function Payment(): ReactElement {
  const { payment, scriptUrl } = useLoaderData<typeof loader>();
  const { prompt } = payment;
  const isOpen = payment.status === "open";
  const mayPay = isOpen && !payment.isPaidAnotherWay && payment.openState !== "being_returned";
  const hasLink = mayPay && payment.promptNumber === null && !payment.isUnseen;
  const isPaying = usePaymentWatch(isOpen, payment, hasLink ? scriptUrl : null);
  // The usual words would ask the payer to approve a prompt that buys nothing.
  const isNeedless = payment.isPaidAnotherWay && payment.openState === "under_way";
  const isUnknown = payment.openState === "unknown";
  return (
    <div className="mx-auto max-w-md">
      <PageHeader title="Payment" back={{ to: "/home", label: "Shop" }} />
      <Card className="pb-2">
        <div className="flex flex-col gap-3 border-b border-dashed border-line pb-5">
          <div aria-live="polite" className="flex flex-col items-center gap-2 text-center">
            <PaymentBadge payment={payment} prompt={prompt} />
            <Money pesewas={payment.totalPesewas} className="text-3xl font-bold tracking-tight" />
            {payment.payerPhone && (
              <p className="text-sm font-semibold">{`From ${promptedNumber(payment)}`}</p>
            )}
            {!isNeedless && (
              <p className="text-sm text-muted">
                {isPaying ? "Opening Paystack…" : paymentWording({ payment, prompt }).text}
              </p>
            )}
            {prompt?.text && <p className="text-sm wrap-anywhere">{prompt.text}</p>}
            {payment.isPaidAnotherWay && (
              <Message tone="info" className="text-left">
                You have paid for this order in another way, so there is nothing left to pay here. Any payment
                that still arrives goes to your wallet, less the fee.
              </Message>
            )}
            {payment.alsoPaid.map(({ reference, pesewas }) => (
              <Message key={reference} tone="info" className="text-left">
                {`You also approved another prompt for this, so ${formatCedis(pesewas)} was added to your wallet for it. `}
                <Link to={`/home/payments/${reference}`} className="underline">
                  See that payment
                </Link>
              </Message>
            ))}
          </div>
          {isOpen ? (
            <>
              {prompt && <PromptSteps key={prompt.number} prompt={prompt} />}
              {hasLink && (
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
      <StrayRefusal />
    </div>
  );
}
