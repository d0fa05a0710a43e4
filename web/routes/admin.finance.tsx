import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { isKeySpent } from "#domain/idempotency/keys";
import { decideTopUp } from "#domain/top-ups/decide-top-up";
import { findTopUp } from "#domain/top-ups/find-top-up";
import { listAllTopUps } from "#domain/top-ups/list-top-ups";
import { adjustWallet } from "#domain/wallet/adjust";
import { formatCedis } from "#values/money";
import { mapOk } from "#values/result";
import { topUpStatuses } from "#values/statuses";
import { requireKey } from "../address-key.server";
import { AdjustmentDialog, AdjustmentForm } from "../admin/adjustment";
import { draftAdjustment } from "../admin/adjustment.server";
import { AdjustmentDone } from "../admin/adjustment-done";
import { DecisionDialog } from "../admin/decision-dialog";
import { SearchReach } from "../admin/search-reach";
import { TopUpTable } from "../admin/top-up-table";
import { useFinishedActions } from "../admin/use-finished-actions";
import { typedValues } from "../failure";
import { redirectWithFlash } from "../flash.server";
import { parseForm, toFailure } from "../form.server";
import { chosen, readListQuery } from "../list-query.server";
import type { LiveHandle } from "../live/use-live-updates";
import { datedPageOrErrorPage, valueOrErrorPage } from "../refusal.server";
import { pageTitle } from "../root-data";
import { requireAdmin } from "../session.server";
import { ExportLinks } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { listAddress } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Topups");
export const handle: LiveHandle<typeof loader> = {
  live: ["rechargeUpdated"],
  subject: ({ draft }) => draft?.id,
};

const PAGE_SIZES = [10, 20, 50, 100];
const DECISIONS = ["approved", "declined"] as const;

/** `?decision=&reference=` opens a top-up's confirmation, and `?user=&amount=` an adjustment's. */
export async function loader(args: LoaderFunctionArgs) {
  const { shop } = args.context;
  const admin = await requireAdmin(args);
  const url = new URL(args.request.url);
  const query = readListQuery(args.request, PAGE_SIZES);
  const typed = typedValues(url.searchParams);
  const decision = chosen(url, "decision", DECISIONS);
  const [page, topUp, draft] = await Promise.all([
    listAllTopUps(shop, admin, { ...query, status: chosen(url, "status", topUpStatuses) }),
    decision ? findTopUp(shop, admin, typed.reference ?? "") : null,
    !decision && typed.user !== undefined ? draftAdjustment(shop, admin, typed) : null,
  ]);
  const isAdjusted = draft?.ok && (await isKeySpent(shop, admin.id, requireKey(args)));
  return {
    page: datedPageOrErrorPage(page),
    size: query.size,
    deciding: decision && topUp ? { decision, topUp: valueOrErrorPage(topUp) } : null,
    draft: draft?.ok ? draft.value : null,
    isAdjusted,
    failure: draft && !draft.ok ? toFailure(draft, typed) : null,
  };
}

const shared = { reason: z.string().optional(), idempotencyKey: z.string() };
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("adjust"), userId: z.string(), amount: z.string(), ...shared }),
  z.object({ intent: z.literal("decide"), reference: z.string(), status: z.enum(DECISIONS), ...shared }),
]);

export async function action(args: ActionFunctionArgs) {
  const { shop } = args.context;
  const admin = await requireAdmin(args);
  const form = await parseForm(args.request, schema);
  if (!form.ok) return form.refused;
  const { input } = form;
  const message =
    input.intent === "adjust"
      ? mapOk(
          await adjustWallet(shop, admin, input),
          ({ user, balancePesewas }) =>
            `Wallet updated. The new balance of ${user.username} is ${formatCedis(balancePesewas)}.`,
        )
      : mapOk(
          await decideTopUp(shop, admin, input.reference, input),
          ({ topUp }) => `Request ${topUp.status} successfully. Reference ${topUp.reference}.`,
        );
  if (!message.ok) return form.refuse(message);
  return redirectWithFlash(args.request, listAddress(new URL(args.request.url)), message.value);
}

export default function Finance(): ReactElement {
  const { page, size, deciding, draft, isAdjusted, failure } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Topups">
        <ExportLinks path="/admin/export/top-ups" />
      </PageHeader>
      <AdjustmentForm key={useFinishedActions()} failure={failure} />
      <section className="mt-6 md:mt-8">
        <h2 className="mb-3 font-semibold">TOPUP HISTORY</h2>
        <ListControls sizes={PAGE_SIZES} size={size}>
          <Filter name="status" label="Status" all="All statuses" choices={topUpStatuses} />
          <DateFilters />
        </ListControls>
        <SearchReach />
        <TopUpTable topUps={page.rows} />
        <Pager page={page} />
      </section>
      {deciding && <DecisionDialog {...deciding} />}
      {draft && (isAdjusted ? <AdjustmentDone draft={draft} /> : <AdjustmentDialog draft={draft} />)}
    </>
  );
}
