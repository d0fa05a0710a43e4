import { type ShouldRevalidateFunction, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  dismissCharges,
  getSupplierPrices,
  type SupplierPrices,
  updateCosts,
} from "#domain/fulfilment/costs";
import { refreshPackageList } from "#domain/fulfilment/suppliers";
import { pricesPath } from "#values/costs";
import { refusalStatus } from "#values/result";
import { plural } from "#values/text";
import { DifferencesCard, DismissDialog, UpdateCostsDialog } from "../admin/suppliers/charge-review";
import { PriceTable } from "../admin/suppliers/price-table";
import { Form, SubmitButton } from "../forms/form";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Supplier's prices");
export const handle: LiveHandle = { live: ["suppliersUpdated", "productsUpdated"] };

/** `?confirm=` opens a dialog. */
export const loader = forAdmins.loader(async ({ shop, admin, params, url }) => ({
  ...valueOrErrorPage(await getSupplierPrices(shop, admin, params.name ?? "")),
  asking: chosen(url, "confirm", ["costs", "dismiss"]),
}));

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("read") }),
  z.object({ intent: z.enum(["costs", "dismiss"]), version: z.string() }),
]);

export const action = forAdmins.action(schema, async ({ shop, admin, params, input, refuse, finish }) => {
  const name = params.name ?? "";
  const here = pricesPath(name);
  if (input.intent === "read") {
    const isRead = await refreshPackageList(shop, admin, name);
    if (!isRead.ok) return refuse(isRead);
    return finish(here, isRead.value ? "Package list read" : { tone: "warning", text: "It gave no list." });
  }
  if (input.intent === "dismiss") {
    const count = await dismissCharges(shop, admin, name, input.version);
    if (!count.ok) return refuse(count);
    return finish(here, count.value > 0 ? `Dismissed ${plural(count.value, "charge")}` : "Already settled");
  }
  const changes = await updateCosts(shop, admin, name, input.version);
  if (!changes.ok) return refuse(changes);
  const { length } = changes.value;
  return finish(here, length > 0 ? `Updated ${plural(length, "cost")}` : "No cost was left to update");
});

/** A confirmation that was overtaken shows the new figures. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === refusalStatus.product_changed || defaultShouldRevalidate;

export default function SupplierPricesPage(): ReactElement {
  const { review, list, networks, asking } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title={`${review.label}'s prices`}
        description="What it sells and charges, beside your costs and prices."
        back={{ to: "/admin/suppliers", label: "Suppliers" }}
      />
      <DifferencesCard review={review} />
      <Card className="mb-4">
        {list ? (
          <ListState {...list} />
        ) : (
          <p className="text-sm text-muted">
            It has no package list, so every size is tried. A price shows here once a reply states a charge.
          </p>
        )}
      </Card>
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        {networks.map((prices) => (
          <PriceTable key={prices.network} label={review.label} prices={prices} />
        ))}
      </div>
      {asking === "costs" && review.changes.length > 0 && <UpdateCostsDialog review={review} />}
      {asking === "dismiss" && review.differences.length > 0 && <DismissDialog review={review} />}
    </>
  );
}

function ListState({ readAt, hasFailed }: NonNullable<SupplierPrices["list"]>): ReactElement {
  return (
    <Form intent="read" replace preventScrollReset>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-sm text-muted">
          {readAt === null ? "No package list is in use, so every size is tried." : "Package list read "}
          {readAt !== null && <DateTime at={readAt} />}
        </p>
        <SubmitButton variant="secondary" size="small">
          Read it now
        </SubmitButton>
      </div>
      {hasFailed && (
        <Message tone="warning">
          The last try gave no list. The shop keeps selling, and tries again soon.
        </Message>
      )}
    </Form>
  );
}
