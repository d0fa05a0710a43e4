import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { isKeySpent } from "#domain/kernel/idempotency";
import { getAllowance, listAllTopUps } from "#domain/money/top-ups";
import { decidesTopUps, isAdmin } from "#domain/people/accounts";
import { topUpStatuses } from "#values/statuses";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { useFinishedActions } from "../admin/lists/use-finished-actions";
import { AllowanceMessage } from "../admin/top-ups/allowance-message";
import { BulkDeclineDialog } from "../admin/top-ups/bulk-decline-dialog";
import { DecisionDialog } from "../admin/top-ups/decision-dialog";
import { decisionSchema, loadDecisionDialogs, runDecision } from "../admin/top-ups/top-up-decisions.server";
import { TopUpTable } from "../admin/top-ups/top-up-table";
import { AdjustmentDialog, AdjustmentDone, AdjustmentForm } from "../admin/users/adjustment";
import { adjustmentSchema, draftAdjustment, runAdjustment } from "../admin/users/adjustment.server";
import { addressKey, requireKey } from "../forms/address-key.server";
import { toFailure, typedValues } from "../forms/failure";
import { StrayRefusal } from "../forms/stray-refusal";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { forApprovers, forPaymentViewers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { buttonClasses } from "../ui/button";
import { ListExport } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { LONG_PAGES, listAddress } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Topups");
export const handle: LiveHandle<typeof loader> = {
  live: ["momoUpdated", "rechargeUpdated"],
  subject: ({ draft }) => draft?.id,
};

/** `?user=&amount=` opens the confirmation of a credit or debit. `loadDecisionDialogs` loads the others. */
export const loader = forPaymentViewers.loader(async (visit) => {
  const { shop, admin, url } = visit;
  const query = readListQuery(url, LONG_PAGES);
  const typed = typedValues(url.searchParams);
  const key = addressKey(visit);
  const [page, dialogs, draft, isAdjusted, allowance] = await Promise.all([
    listAllTopUps(shop, admin, { ...query, status: chosen(url, "status", topUpStatuses) }),
    loadDecisionDialogs(visit),
    typed.user !== undefined && isAdmin(admin) ? draftAdjustment(visit, typed) : null,
    key !== null && isKeySpent(shop, admin.id, key),
    getAllowance(shop, admin),
  ]);
  if (draft?.ok) requireKey(visit);
  return {
    page: datedPageOrErrorPage(page),
    ...dialogs,
    draft: draft?.ok ? draft.value : null,
    isAdjusted,
    allowance,
    mayDecide: decidesTopUps(admin),
    failure: draft && !draft.ok ? toFailure(draft, typed) : null,
  };
});

const schema = z.discriminatedUnion("intent", [adjustmentSchema, ...decisionSchema.options]);

export const action = forApprovers.action(schema, async (post) => {
  const { url, input, refuse, finish } = post;
  const message =
    input.intent === "adjust"
      ? await runAdjustment({ ...post, input })
      : await runDecision({ ...post, input });
  return message.ok ? finish(listAddress(url), message.value) : refuse(message);
});

export default function Finance(): ReactElement {
  const { page, deciding, declining, draft, isAdjusted, failure, allowance, mayDecide } =
    useLoaderData<typeof loader>();
  const finishedActions = useFinishedActions();
  const isStaff = allowance !== null;
  return (
    <>
      <PageHeader title="Topups">
        {!isStaff && (
          <a href="#credit" className={buttonClasses({ variant: "soft", size: "small" })}>
            Credit or debit a wallet
          </a>
        )}
      </PageHeader>
      {allowance && <AllowanceMessage {...allowance} />}
      <section>
        <h2 className="mb-2 text-xs font-semibold tracking-wide text-muted">TOPUP HISTORY</h2>
        <ListControls sizes={LONG_PAGES}>
          <Filter name="status" label="Status" all="All statuses" choices={topUpStatuses} />
          <DateFilters />
        </ListControls>
        <SearchCutOff page={page} keys="a whole reference, phone number or username" />
        <TopUpTable topUps={page.rows} mayDecide={mayDecide} />
        <Pager page={page} />
        {!isStaff && <ListExport path="/admin/export/top-ups" />}
      </section>
      {!isStaff && (
        <div id="credit" className="mt-6 md:mt-8">
          <AdjustmentForm key={finishedActions} failure={failure} />
        </div>
      )}
      {deciding && <DecisionDialog {...deciding} />}
      {declining && <BulkDeclineDialog {...declining} />}
      {draft && (isAdjusted ? <AdjustmentDone draft={draft} /> : <AdjustmentDialog draft={draft} />)}
      <StrayRefusal />
    </>
  );
}
