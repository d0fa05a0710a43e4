import { Link, useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  type BatchItemState,
  completeBatch,
  failureRemedies,
  getBatch,
  matchFailures,
  quoteRefund,
  releaseBatch,
  remedyFailures,
} from "#domain/fulfilment/batches";
import type { RefundQuote } from "#values/refund-quote";
import { invalid, type Result } from "#values/result";
import { plural } from "#values/text";
import { FailuresCard, type FoundFailures } from "../admin/batches/failures-card";
import { LayoutCard } from "../admin/batches/layout-card";
import { ITEM_STATES, OthersTable } from "../admin/batches/others-table";
import { ReleaseCard } from "../admin/batches/release-card";
import { isPreviewed } from "../forms/previewed";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ButtonLink } from "../ui/button";
import { Confirm } from "../ui/confirm";
import { DateTime } from "../ui/date-time";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";
import { Progress } from "../ui/progress";
import { Badge } from "../ui/status-badge";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Batch");
export const handle: LiveHandle = { live: ["batchesUpdated"] };

export const loader = forStaff.loader(async ({ shop, admin, params }) =>
  valueOrErrorPage(await getBatch(shop, admin, params.reference ?? "")),
);

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("complete"), idempotencyKey: z.string() }),
  z.object({
    intent: z.literal("release"),
    neverSent: z.literal("on", "Tick the box if nobody was sent this list."),
    idempotencyKey: z.string(),
  }),
  z.object({
    intent: z.literal("failures"),
    numbers: z.string(),
    previewed: z.string().optional(),
    // "refund" only asks for a quote. Its dialog then sends "confirmed_refund" with the quoted figures.
    remedy: z.enum([...failureRemedies, "confirmed_refund"]).optional(),
    count: z.coerce.number().int().nonnegative().default(0),
    totalPesewas: z.coerce.number().int().nonnegative().nullable().default(null),
    order: z.array(z.string()),
    reason: z.string().optional(),
    idempotencyKey: z.string(),
  }),
]);

const numbersChanged = invalid(
  "previewed",
  "Nothing was done, because the numbers changed. Check the new matches below, then choose again.",
);

export const action = forStaff.action(schema, async ({ shop, admin, params, input, refuse, finish }) => {
  const name = params.reference ?? "";
  const here = `/admin/batches/${encodeURIComponent(name)}`;

  if (input.intent === "complete") {
    const done = await completeBatch(shop, admin, name, input.idempotencyKey);
    if (!done.ok) return finish(here, { tone: "warning", text: done.message });
    return finish(here, `${plural(done.value.delivered, "order")} completed.`);
  }
  if (input.intent === "release") {
    const done = await releaseBatch(shop, admin, name, input.idempotencyKey);
    if (!done.ok) return finish(here, { tone: "warning", text: done.message });
    return finish("/admin/batches", `${plural(done.value.released, "order")} released.`);
  }
  const { numbers, remedy, order: references, reason = "" } = input;
  const isCurrent = isPreviewed(input, ["numbers"]);
  // A refusal brings the matches too, since a page without scripts is drawn afresh.
  const showMatches = async (step?: Result<RefundQuote>) => {
    const matches = await matchFailures(shop, admin, name, numbers);
    if (!matches.ok) return refuse(matches);
    const [ticked, quote] = [isCurrent ? references : null, step?.ok ? step.value : null];
    const found: FoundFailures = { ...matches.value, numbers, reason, ticked, quote };
    return step?.ok === false ? refuse(step, { found }) : { found };
  };
  if (!remedy) return showMatches();
  if (!isCurrent) return showMatches(numbersChanged);
  if (remedy === "refund") return showMatches(await quoteRefund(shop, admin, name, references));

  const confirmed = { count: input.count, totalPesewas: input.totalPesewas };
  const done = await remedyFailures(shop, admin, name, {
    ...(remedy === "redeliver" ? { remedy } : { remedy: "refund", confirmed }),
    references,
    reason,
    idempotencyKey: input.idempotencyKey,
  });
  if (!done.ok) return showMatches(done);
  const { count, skipped, redeliveredIn } = done.value;
  const next = redeliveredIn ? "moved to this new batch, at no charge" : "marked for a refund";
  const left = skipped > 0 ? ` ${skipped} skipped: already refunded or redelivered.` : "";
  return finish(redeliveredIn ? `/admin/batches/${redeliveredIn}` : here, {
    tone: skipped > 0 ? "warning" : "success",
    text: `${plural(count, "order")} ${next}.${left}`,
  });
});

export default function Batch(): ReactElement {
  const { batch, counts, canRelease, bundles, others } = useLoaderData<typeof loader>();
  const { reference, network, redeliveryOf } = batch;
  const isOpen = batch.closedAt === null;
  const isConfirming = useSearchParams()[0].has("complete");
  const states = (Object.keys(ITEM_STATES) as BatchItemState[]).filter((state) => counts[state] > 0);
  const owed = counts.refunded + counts.refunding;
  return (
    <>
      <PageHeader
        title={`${network} batch ${reference}`}
        back={{ to: "/admin/batches", label: "Batches" }}
        description={
          <>
            {`Taken by ${batch.takerName} on `}
            <DateTime at={batch.createdAt} />
            {redeliveryOf && " to redeliver failures of "}
            {redeliveryOf && (
              <Link to={`/admin/batches/${redeliveryOf}`} className="link underline">
                {redeliveryOf}
              </Link>
            )}
          </>
        }
      >
        {isOpen && (
          <ButtonLink to="?complete" preventScrollReset>
            Complete batch
          </ButtonLink>
        )}
      </PageHeader>
      <p className="mb-4 flex flex-wrap gap-2">
        {states.map((state) => (
          <Badge key={state} tone={ITEM_STATES[state].tone}>
            {`${counts[state].toLocaleString("en")} ${ITEM_STATES[state].label}`}
          </Badge>
        ))}
      </p>
      {counts.refunding > 0 && (
        <Message tone="info" className="mb-4">
          {`Refunded ${counts.refunded} of ${owed} orders so far. It carries on if you leave this page.`}
          <Progress label="Refunds" value={counts.refunded} max={owed} />
        </Message>
      )}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        {bundles.length > 0 && <LayoutCard reference={reference} bundles={bundles} isOpen={isOpen} />}
        <div className="grid grid-cols-1 gap-4 empty:hidden">
          {counts.out + counts.delivered > 0 && <FailuresCard key={reference} />}
          {canRelease && <ReleaseCard batch={batch} />}
        </div>
      </div>
      <OthersTable items={others} total={batch.size - bundles.length} />
      {isOpen && isConfirming && (
        <Confirm
          title="Complete this batch?"
          close={`/admin/batches/${reference}`}
          confirmLabel={`Complete ${plural(counts.out, "order")}`}
          intent="complete"
          movesMoney
        >
          <p className="text-sm text-muted">
            Buyers are told that their bundles were delivered. If some turn out to have failed, you can still
            refund or redeliver those.
          </p>
        </Confirm>
      )}
      <StrayRefusal />
    </>
  );
}
