import { redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import type { Shop } from "#domain/kernel";
import {
  approvalWarning,
  claimTopUp,
  getCodeStatus,
  getTopUpTerms,
  paymentKeyOf,
  reserveUnpaidCode,
  type TopUp,
} from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import { checkOutTopUp, listTopUpHistory, promptForTopUp, takesCards } from "#domain/selling/checkout";
import { formatCedis, parseTopUpAmount, plainCedis } from "#values/money";
import { networkOfPrefix } from "#values/phone";
import { requireKey } from "../forms/address-key.server";
import { toFailure } from "../forms/failure";
import type { Flash } from "../http/flash.server";
import { readListQuery } from "../http/list-query.server";
import { headed, valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle, useRootData } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { afterCheckout } from "../payments/after-checkout.server";
import { promptSteps, startPrompt } from "../payments/start-prompt.server";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { SHORT_PAGES } from "../ui/list-address";
import { PageHeader } from "../ui/page-header";
import { AmountForm } from "../wallet/amount-form";
import { BalanceCard } from "../wallet/balance-card";
import { ClaimDialog } from "../wallet/claim-dialog";
import { InstantTopUp } from "../wallet/instant-top-up";
import { type Payment, PaymentNotice } from "../wallet/payment-notice";
import { StatementLink } from "../wallet/statement-link";
import { TopUpHistory } from "../wallet/top-up-history";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Top up");
export const handle: LiveHandle = { live: ["rechargeUpdated", "noticeUpdated"] };

/** `?amount=&code=` opens the payment notice, so a reload after going off to pay shows the same code. */
export const loader = forUsers.loader(async (visit) => {
  const { shop, user, url } = visit;
  const query = readListQuery(url, SHORT_PAGES);
  const params = url.searchParams;
  const typed = params.get("amount");
  const isInstant = params.has("instant") && takesCards(shop);
  const code = params.get("code");
  const [history, terms, notice] = await Promise.all([
    listTopUpHistory(shop, user, query),
    getTopUpTerms(shop),
    code ? getCodeStatus(shop, user, code) : null,
  ]);
  // A code that has been paid or submitted still shows what became of it after the minimum is raised.
  const minPesewas = notice && notice.state !== "unpaid" && !isInstant ? 1 : terms.minPesewas;
  const amount = typed === null ? null : parseTopUpAmount(typed, minPesewas);
  if (isInstant && amount?.ok) requireKey(visit);
  let payment: Payment | null = null;
  if (amount?.ok && !isInstant) {
    if (!notice) throw await toNextCode(shop, user, amount.value);
    payment = {
      amountPesewas: amount.value,
      notice,
      payees: terms.payees,
      payerNetwork: networkOfPrefix(user.phone) ?? "MTN",
      approvalWarning: approvalWarning(terms, amount.value),
    };
  }
  const failure = amount && !amount.ok ? toFailure(amount, { amount: typed ?? "" }) : null;
  const instantPesewas = isInstant && amount?.ok ? amount.value : null;
  return {
    history: valueOrErrorPage(history),
    payment,
    instantPesewas,
    form: { failure, minPesewas: terms.minPesewas, approvalWarning: approvalWarning(terms) },
    isClaiming: params.has("claim"),
  };
});

const text = z.string();
const common = z.object({ amount: text, idempotencyKey: text, scripts: text.optional() });
const schema = z.discriminatedUnion("intent", [
  common.extend({
    intent: z.literal("checkout"),
    step: z.enum(promptSteps).optional(),
    payerPhone: text.optional(),
    fee: text.optional(),
  }),
  common.extend({
    intent: z.literal("claim"),
    transactionId: text.trim().min(1, "Enter the transaction ID from your mobile-money message."),
  }),
  common.extend({
    intent: z.literal("paid").optional(),
    code: text,
    transactionId: text.optional(),
    paidTo: text.optional(),
  }),
]);

export const action = forUsers.action(schema, async (post) => {
  const { shop, user, input, refuse, finish } = post;
  if (input.intent === "checkout") {
    const request = { ...input, expectedFee: input.fee };
    if (!input.step) return afterCheckout(post, await checkOutTopUp(shop, user, request));
    const prompted = await startPrompt({ ...post, input }, (payer) =>
      promptForTopUp(shop, user, { ...request, ...payer }),
    );
    return prompted.ok ? prompted.value : refuse(prompted);
  }
  const topUp = await claimTopUp(shop, user, input);
  if (!topUp.ok) return refuse(headed("Error processing recharge request:", topUp));
  return finish("/home/topup", claimMessage(topUp.value, input.transactionId));
});

/** The flash message for a claim. A repeat returns the same top-up, which may have been decided since. */
function claimMessage(
  { reference, status, amountPesewas, paymentKey }: TopUp,
  typedId: string | undefined,
): Flash {
  if (status === "declined") {
    const text = `Top-up ${reference} was declined. If you have paid, claim the payment by its transaction ID.`;
    return { tone: "danger", text };
  }
  const done =
    status === "approved"
      ? `${formatCedis(amountPesewas)} was added to your wallet.`
      : "Recharge request submitted successfully.";
  const text = `${done} Your reference ID is ${reference}`;
  // A code that is already credited answers with its top-up, and records no further id.
  const typedKey = paymentKeyOf(typedId);
  if (status === "pending" || typedKey === null || typedKey === paymentKey) return { tone: "success", text };
  return {
    tone: "warning",
    text: `${text}. If ${typedId} is another payment, claim it under "Sent money without your code?".`,
  };
}

/** Sends a URL that has none of the user's codes to their next code. */
async function toNextCode(shop: Shop, user: User, amountPesewas: number): Promise<Response> {
  const code = await reserveUnpaidCode(shop, user);
  return redirect(`/home/topup?${new URLSearchParams({ amount: plainCedis(amountPesewas), code })}`);
}

export default function TopUpPage(): ReactElement {
  const { history, payment, instantPesewas, form, isClaiming } = useLoaderData<typeof loader>();
  // Each submitted request has a different flash message, which as the form's key clears the amount.
  const { flash } = useRootData();
  const [lastMessage, setLastMessage] = useState(flash?.text);
  if (flash && flash.text !== lastMessage) setLastMessage(flash.text);
  // A payment that arrives while its notice is open clears the amount too.
  const [lastPaid, setLastPaid] = useState<string>();
  const notice = payment?.notice;
  if (notice && notice.state !== "unpaid" && notice.code !== lastPaid) setLastPaid(notice.code);

  return (
    <>
      <PageHeader
        title="Top up your wallet"
        description="Pay by mobile money, then tell us that you have paid."
      >
        <StatementLink />
      </PageHeader>
      <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
        <BalanceCard label="Available balance" />
        <Card>
          <AmountForm key={`${lastMessage} ${lastPaid}`} {...form} />
          <ButtonLink
            to="?claim"
            variant="quiet"
            size="small"
            className="mt-2 w-full whitespace-normal!"
            preventScrollReset
          >
            Sent money without your code?
          </ButtonLink>
        </Card>
      </div>
      <TopUpHistory page={history} />
      {payment && <PaymentNotice payment={payment} />}
      {isClaiming && <ClaimDialog />}
      {instantPesewas !== null && <InstantTopUp amountPesewas={instantPesewas} />}
    </>
  );
}
