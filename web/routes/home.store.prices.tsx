import { useLoaderData } from "@remix-run/react";
import { Store } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getOwnStore, saveStore, underpricedBundles } from "#domain/selling/stores";
import { describeMargin } from "#values/store-prices";
import { plural } from "#values/text";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAgents } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PriceEditor } from "../store/price-editor";
import { priceFieldName, readPriceFields } from "../store/price-fields";
import { refuseEdit } from "../store/refuse-edit.server";
import { UnderpricedNotice } from "../store/store-notices";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Selling prices");
export const handle: LiveHandle = { live: ["productsUpdated", "CurrUserUpdated"] };

export const loader = forAgents.loader(async ({ shop, user }) => {
  const own = valueOrErrorPage(await getOwnStore(shop, user));
  return { own, underpriced: underpricedBundles(own.products) };
});

const schema = z.looseObject({ margin: z.string(), marginUnit: z.string(), ifRevision: z.coerce.number() });

export const action = forAgents.action(schema, async (post) => {
  const { shop, user, input, finish } = post;
  const prices = "clearsPrices" in input ? [] : readPriceFields(input);
  const margin = { unit: input.marginUnit, amount: input.margin };
  const saved = await saveStore(shop, user, { margin, prices, ifRevision: input.ifRevision });
  if (!saved.ok) {
    const row = prices.find((_, place) => saved.field === `prices.${place}`);
    return refuseEdit(post, row ? { ...saved, field: priceFieldName(row) } : saved);
  }
  const stored = `${describeMargin(saved.value.store.margin)}, and ${plural(prices.length, "price")} set one by one`;
  return finish("/home/store/prices", `Saved: ${stored}.`);
});

export default function StorePrices(): ReactElement {
  const { own, underpriced } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Selling prices"
        description="What your customers pay, in cedis. Only you see your cost and profit."
      />
      <UnderpricedNotice bundles={underpriced} />
      {own.store ? (
        <PriceEditor {...own} store={own.store} />
      ) : (
        <EmptyState
          icon={Store}
          title="You have no store yet"
          action={<ButtonLink to="/home/store">Open your store</ButtonLink>}
        >
          It takes a minute. Until then, your price list and your profit go by the Customer prices.
        </EmptyState>
      )}
    </>
  );
}
