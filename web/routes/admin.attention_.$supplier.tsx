import { useLoaderData } from "@remix-run/react";
import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import { listUnknowns, lookUpUnknowns, previewFindings, recordFindings } from "#domain/fulfilment/delivery";
import { maxOrdersInMove } from "#domain/selling/orders";
import { unknownsPath } from "#values/incidents";
import { ok } from "#values/result";
import { plural } from "#values/text";
import { bulkReport, skippedField } from "../admin/lists/bulk-report.server";
import { AskCard } from "../admin/unknowns/ask-card";
import { FindingDialog } from "../admin/unknowns/finding-dialog";
import { FINDING_NAMES, FINDINGS } from "../admin/unknowns/findings";
import { UnknownList } from "../admin/unknowns/unknown-list";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { EmptyState } from "../ui/empty-state";
import { listAddress } from "../ui/list-address";
import { Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Unknown orders");
export const handle: LiveHandle = { live: ["attentionUpdated"] };

/** `?finding=` opens the confirmation, for each `attempt=` or for those joined in `all=`. One step takes a whole page. */
export const loader = forStaff.loader(async ({ shop, admin, url, params }) => {
  const { supplier = "" } = params;
  const query = url.searchParams;
  const finding = chosen(url, "finding", FINDING_NAMES);
  const ticked = query.get("all")?.split("_") ?? query.getAll("attempt");
  const [unknowns, preview] = await Promise.all([
    listUnknowns(shop, admin, supplier, { size: maxOrdersInMove, cursor: query.get("cursor") || undefined }),
    finding && ticked.length > 0 ? previewFindings(shop, admin, ticked) : ok({ versions: [], skipped: [] }),
  ]);
  return {
    supplier,
    unknowns: valueOrErrorPage(unknowns),
    asking: finding ? { finding, ...valueOrErrorPage(preview) } : null,
  };
});

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("look_up") }),
  z.object({
    intent: z.literal("record"),
    finding: z.enum(FINDING_NAMES),
    attempt: z.array(z.string()),
    skipped: skippedField,
    idempotencyKey: z.string(),
  }),
]);

export const action = forStaff.action(schema, async ({ shop, admin, url, params, input, refuse, finish }) => {
  const { supplier = "" } = params;
  if (input.intent === "look_up") {
    const asked = await lookUpUnknowns(shop, admin, supplier);
    if (!asked.ok) return refuse(asked);
    return finish(
      listAddress(url),
      `Asking about ${plural(asked.value, "order")}. Each leaves this list once it is settled.`,
    );
  }
  const recorded = await recordFindings(shop, admin, input.attempt, input.finding, input.idempotencyKey);
  if (!recorded.ok) return refuse(recorded);
  const { moved, skipped } = recorded.value;
  const done = `${plural(moved.length, "order")} ${FINDINGS[input.finding].done}.`;
  // The first page, since this one may now be empty.
  return finish(unknownsPath(supplier), bulkReport(done, [...input.skipped, ...skipped]));
});

export default function UnknownOrders(): ReactElement {
  const { supplier, unknowns, asking } = useLoaderData<typeof loader>();
  const { label, total, page } = unknowns;
  return (
    <>
      <PageHeader
        title={`Unknown orders at ${label}`}
        description={total > 0 && `${plural(total, "order")} may or may not have been bought.`}
        back={{ to: "/admin/attention", label: "Needs attention" }}
      />
      {page.rows.length > 0 && (
        <>
          <AskCard supplier={supplier} unknowns={unknowns} />
          <UnknownList orders={page.rows} />
        </>
      )}
      {total === 0 && (
        <EmptyState icon={CircleCheck} title="All settled">
          {`An order is listed here when ${label} gives no clear answer about it.`}
        </EmptyState>
      )}
      {total > page.rows.length && <Pager page={page} />}
      {asking && <FindingDialog supplier={label} {...asking} />}
    </>
  );
}
