import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getEarningsOverview, moveToWallet } from "#domain/money/earnings";
import { formatCedis } from "#values/money";
import { mapOk } from "#values/result";
import { AvailableCard, DebtNotice, PendingCard } from "../earnings/earnings-cards";
import { EarningsHistory } from "../earnings/earnings-history";
import { MoveDialog } from "../earnings/move-dialog";
import { requireKey } from "../forms/address-key.server";
import { StrayRefusal } from "../forms/stray-refusal";
import { readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { AskDialog } from "../payouts/ask-dialog";
import { OwnPayoutList } from "../payouts/own-payout-list";
import { loadOwnPayouts, ownPayoutSchema, runOwnPayout } from "../payouts/own-payouts.server";
import { listAddress, SHORT_PAGES } from "../ui/list-address";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Earnings");
export const handle: LiveHandle = { live: ["earningsUpdated"] };

/** It is open to every user, since a former agent keeps what she earned. `?move` opens the dialog. */
export const loader = forUsers.loader(async (visit) => {
  const { shop, user, url } = visit;
  const isMoving = url.searchParams.has("move");
  const idempotencyKey = isMoving ? requireKey(visit) : undefined;
  const [overview, payouts] = await Promise.all([
    getEarningsOverview(shop, user, { ...readListQuery(url, SHORT_PAGES), idempotencyKey }),
    loadOwnPayouts(visit),
  ]);
  return { earnings: valueOrErrorPage(overview), isMoving, payouts };
});

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("move"), amount: z.string(), idempotencyKey: z.string() }),
  ...ownPayoutSchema.options,
]);

export const action = forUsers.action(schema, async (post) => {
  const { shop, user, url, input, refuse, finish } = post;
  const message =
    input.intent === "move"
      ? mapOk(
          await moveToWallet(shop, user, input),
          ({ movedPesewas }) => `${formatCedis(movedPesewas)} was moved to your wallet.`,
        )
      : await runOwnPayout({ ...post, input });
  return message.ok ? finish(listAddress(url), message.value) : refuse(message);
});

export default function EarningsPage(): ReactElement {
  const { earnings, isMoving, payouts } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Earnings" description="Your commission on what your store sells." />
      {earnings.stoppage && (
        <Message tone="warning" className="mb-3">
          {earnings.stoppage}
        </Message>
      )}
      {earnings.debtPesewas > 0 && <DebtNotice debtPesewas={earnings.debtPesewas} />}
      <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:gap-4">
        <AvailableCard earnings={earnings} />
        <PendingCard earnings={earnings} />
      </div>
      <OwnPayoutList page={payouts.page} />
      <section className="mt-6 md:mt-8">
        <h2 className="mb-3 font-semibold">History</h2>
        <EarningsHistory page={earnings.history} />
      </section>
      {isMoving && <MoveDialog earnings={earnings} />}
      {payouts.step && <AskDialog step={payouts.step} />}
      <StrayRefusal />
    </>
  );
}
