import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getFullCatalog } from "#domain/catalog/price-list";
import { pricePerGb } from "#domain/catalog/price-per-gb";
import { updateProduct } from "#domain/catalog/save-product";
import { findNetwork, type Network } from "#values/networks";
import { amountLabels, amountNames } from "#values/packages";
import { PricePreview } from "../admin/products/price-preview";
import { typedValues } from "../failure";
import { redirectWithFlash } from "../flash.server";
import { parseForm, toFailure } from "../form.server";
import { valueOrErrorPage } from "../refusal.server";
import { pageTitle } from "../root-data";
import { requireAdmin } from "../session.server";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { AmountField } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Weekly prices");

const pricesPath = (network: Network): string => `/admin/prices?${new URLSearchParams({ network })}`;

/** The address holds the network and the rates, so a preview saves nothing. */
export async function loader(args: LoaderFunctionArgs) {
  const catalog = valueOrErrorPage(await getFullCatalog(args.context.shop, await requireAdmin(args)));
  const typed = typedValues(new URL(args.request.url).searchParams);
  const sized = catalog.filter(({ packages }) => packages.some(({ sizeMb }) => sizeMb !== null));
  const product =
    sized.find(({ network }) => network === findNetwork(typed.network ?? "")) ?? sized[0] ?? null;
  const preview = product && pricePerGb(product, typed);
  return {
    networks: sized.map(({ network }) => network),
    product,
    typed,
    proposed: preview?.ok ? preview.value : null,
    failure: preview && !preview.ok ? toFailure(preview, typed) : null,
  };
}

const column = z.array(z.string());
const columns = {
  id: column,
  offer: column,
  priceCustomer: column,
  priceAgent: column,
  priceSAg: column,
  cost: column,
};
const schema = z.object({
  productId: z.string(),
  ifRevision: z.coerce.number(),
  ...columns,
  id: column.min(1),
});

export async function action(args: ActionFunctionArgs) {
  const admin = await requireAdmin(args);
  const form = await parseForm(args.request, schema, Object.keys(columns));
  if (!form.ok) return form.refused;
  const { productId, ifRevision, ...typed } = form.input;
  const packages = typed.id.map((id, place) => ({
    id,
    offer: typed.offer[place] ?? "",
    ...Object.fromEntries(amountNames.map((name) => [name, typed[name][place]])),
  }));
  const saved = await updateProduct(args.context.shop, admin, productId, { packages, ifRevision });
  if (!saved.ok) {
    const advice = saved.code === "product_changed" ? " Preview again to see their prices." : "";
    return form.refuse({ ...saved, message: saved.message + advice });
  }
  const { network } = saved.value;
  return redirectWithFlash(args.request, pricesPath(network), `The ${network} prices are saved.`);
}

export default function Prices(): ReactElement {
  const { networks, product, typed, proposed, failure } = useLoaderData<typeof loader>();
  return (
    <div className="mx-auto grid max-w-4xl grid-cols-1 gap-4">
      <div className="-mb-4 sm:-mb-6">
        <PageHeader title="Weekly prices" back={{ to: "/admin/products", label: "Products" }}>
          {networks.map((network) => (
            <ButtonLink
              key={network}
              to={pricesPath(network)}
              size="small"
              variant={network === product?.network ? "primary" : "secondary"}
              aria-current={network === product?.network ? "true" : undefined}
            >
              {network}
            </ButtonLink>
          ))}
        </PageHeader>
      </div>
      {!product && (
        <Message tone="info">Add packages such as 1GB under Products, then price them here.</Message>
      )}
      {product && (
        <Card title={`${product.network}, in GH₵ per GB`}>
          <Form
            key={JSON.stringify(typed)}
            method="get"
            fields={amountNames}
            failure={failure}
            preventScrollReset
          >
            <input type="hidden" name="network" value={product.network} />
            <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
              {amountNames.map((name) => (
                <AmountField
                  key={name}
                  name={name}
                  label={amountLabels[name]}
                  prefix={undefined}
                  placeholder="Keep"
                  defaultValue={typed[name]}
                  className="[&_label]:whitespace-nowrap"
                />
              ))}
            </div>
            <p className="text-sm text-muted">
              Size times rate, to the nearest pesewa, and up from a half. 1GB is 1000MB. A new preview
              replaces your overrides.
            </p>
            <SubmitButton variant="soft" className="sm:self-end">
              Preview
            </SubmitButton>
          </Form>
        </Card>
      )}
      {product && proposed && (
        <Card title="Old and new, in GH₵">
          <PricePreview
            key={JSON.stringify([typed, product.id, product.revision])}
            product={product}
            proposed={proposed}
          />
        </Card>
      )}
    </div>
  );
}
