import { useLoaderData } from "@remix-run/react";
import { HandCoins } from "lucide-react";
import type { ReactElement } from "react";
import { canTransfer, listAllPayouts, listWaitingPayouts } from "#domain/money/payouts";
import { reviewPayout } from "#domain/office/payout-review";
import { payoutDecisions, payoutStatuses, payoutStatusLabels } from "#values/payouts";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { payoutActionSchema, runPayoutAction } from "../admin/payouts/payout-actions.server";
import { PayoutDialog } from "../admin/payouts/payout-dialog";
import { PayoutTable } from "../admin/payouts/payout-table";
import { StrayRefusal } from "../forms/stray-refusal";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { NoRecords } from "../ui/empty-state";
import { ListExport } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { hasFilter, LONG_PAGES } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Payouts");
export const handle: LiveHandle = { live: ["payoutsUpdated"] };

/** `?payout=` opens one payout, and `&decision=` asks before it is decided. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const query = readListQuery(url, LONG_PAGES);
  const reference = url.searchParams.get("payout");
  const isWhole = query.search === "" && !hasFilter(url.searchParams);
  const status = chosen(url, "status", payoutStatuses);
  const [page, waiting, review] = await Promise.all([
    listAllPayouts(shop, admin, { ...query, status, exceptWaiting: isWhole }),
    isWhole && !query.cursor ? listWaitingPayouts(shop, admin) : null,
    reference ? reviewPayout(shop, admin, reference) : null,
  ]);
  return {
    page: datedPageOrErrorPage(page),
    waiting: waiting && valueOrErrorPage(waiting),
    review: review && valueOrErrorPage(review),
    decision: chosen(url, "decision", payoutDecisions) ?? null,
    canTransfer: canTransfer(shop),
  };
});

export const action = forAdmins.action(payoutActionSchema, runPayoutAction);

export default function Payouts(): ReactElement {
  const { page, waiting, review, decision, canTransfer } = useLoaderData<typeof loader>();
  const hasWaiting = waiting !== null && waiting.rows.length > 0;
  return (
    <>
      <PageHeader
        title="Payouts"
        description={canTransfer ? undefined : "Paystack is not connected, so these are paid by hand."}
      />
      <ListControls sizes={LONG_PAGES}>
        <Filter
          name="status"
          label="Status"
          all="All statuses"
          choices={payoutStatuses}
          labels={payoutStatusLabels}
        />
        <DateFilters />
      </ListControls>
      {hasWaiting && (
        <section className="mb-6">
          <h2 className="mb-3 font-semibold">Waiting for you</h2>
          <PayoutTable label="Waiting payouts" payouts={waiting.rows} canTransfer={canTransfer} />
          {waiting.hasMore && (
            <p className="mt-3 text-sm text-muted">These are the oldest. More appear as you decide them.</p>
          )}
        </section>
      )}
      {hasWaiting && page.rows.length > 0 && <h2 className="mb-3 font-semibold">Decided</h2>}
      <SearchCutOff page={page} keys="a whole reference, or an agent's phone number or username" />
      <PayoutTable label="Payouts" payouts={page.rows} canTransfer={canTransfer} />
      {!hasWaiting && page.rows.length === 0 && (
        <NoRecords icon={HandCoins}>Payouts appear here when agents ask for their earnings.</NoRecords>
      )}
      <Pager page={page} />
      <ListExport path="/admin/export/payouts" />
      {review && <PayoutDialog review={review} decision={decision} />}
      <StrayRefusal />
    </>
  );
}
