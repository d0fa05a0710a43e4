import { type ShouldRevalidateFunction, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getRouteRanges } from "#domain/fulfilment/costs";
import { createProduct, getDoubtfulPrices, getFullCatalog, updateProduct } from "#domain/selling/catalog";
import { findNetwork } from "#values/networks";
import { refusalStatus } from "#values/result";
import { DoubtfulPricesWarning } from "../admin/products/doubtful-prices";
import { NetworkChoice, ProductOverview, productPath } from "../admin/products/network-choice";
import { ProductEditor } from "../admin/products/product-editor";
import { StatusChoice } from "../admin/products/status-choice";
import { RangeContext, UnsoldWarnings } from "../admin/products/unsold-warning";
import { jsonField } from "../forms/form.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Products");
export const handle: LiveHandle = { live: ["productsUpdated", "suppliersUpdated"] };

/** `?network=` chooses the product. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const [catalog, ranges, doubtful] = await Promise.all([
    getFullCatalog(shop, admin),
    getRouteRanges(shop, admin),
    getDoubtfulPrices(shop, admin),
  ]);
  return {
    catalog: valueOrErrorPage(catalog),
    ranges: valueOrErrorPage(ranges),
    doubtful: valueOrErrorPage(doubtful),
    network: findNetwork(url.searchParams.get("network") ?? ""),
  };
});

const text = z.string();
const amounts = { priceCustomer: text, priceAgent: text, priceSAg: text, cost: text };
const rows = z.array(z.object({ id: text.optional(), offer: text, ...amounts, onSale: z.boolean() }));
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("status"), id: text, status: text }),
  z.object({
    intent: z.literal("save"),
    id: text,
    ifRevision: z.coerce.number(),
    network: text,
    status: text.optional(),
    note: text,
    image: text,
    packages: jsonField.pipe(rows),
  }),
]);

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  const { intent, id, ...edit } = input;
  const saved = await (id ? updateProduct(shop, admin, id, edit) : createProduct(shop, admin, edit));
  if (!saved.ok) {
    const failed = intent === "status" ? "Error updating product status!" : "Error saving product!";
    return refuse({ ...saved, message: `${failed} ${saved.message}` });
  }
  const done = intent === "status" ? "status updated" : id ? "updated" : "created";
  return finish(productPath(saved.value.network), `Product ${done} successfully`);
});

/** After a conflict the editor needs the other admin's version, to offer it. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === refusalStatus.product_changed || defaultShouldRevalidate;

export default function Products(): ReactElement {
  const { catalog, ranges, doubtful, network } = useLoaderData<typeof loader>();
  const product = catalog.find((candidate) => candidate.network === network);
  return (
    <div className="max-w-4xl">
      <PageHeader title="Product Management" description="Changes never touch orders already placed.">
        <ButtonLink
          to={`/admin/prices${network ? `?${new URLSearchParams({ network })}` : ""}`}
          variant="secondary"
          size="small"
        >
          Set prices per GB
        </ButtonLink>
        <ButtonLink to="/admin/price-list" variant="secondary" size="small">
          Paste a price list
        </ButtonLink>
      </PageHeader>
      <DoubtfulPricesWarning users={doubtful} className="mb-4" />
      <Card className="mb-4 grid gap-4 sm:grid-cols-2">
        <NetworkChoice network={network} />
        {product && <StatusChoice product={product} />}
      </Card>
      {network ? (
        <RangeContext.Provider value={ranges.find((range) => range.network === network)}>
          <ProductEditor key={network} network={network} product={product} />
        </RangeContext.Provider>
      ) : (
        <>
          <UnsoldWarnings ranges={ranges} />
          <ProductOverview catalog={catalog} />
        </>
      )}
    </div>
  );
}
