import { redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  createProduct,
  getDoubtfulPrices,
  getFullCatalog,
  type Product,
  pricePerGb,
  updateProduct,
} from "#domain/selling/catalog";
import { formatCedis } from "#values/money";
import { dataNetworks, findNetwork } from "#values/networks";
import { amountColumns, amountLabels, amountNames } from "#values/packages";
import { invalid } from "#values/result";
import { mbPerGb } from "#values/sizes";
import { DoubtfulPricesWarning } from "../admin/products/doubtful-prices";
import { amountField, PricePreview } from "../admin/products/price-preview";
import { type FormValues, toFailure, typedValues } from "../forms/failure";
import { Form, SubmitButton } from "../forms/form";
import { Preview } from "../forms/preview";
import { isPreviewed } from "../forms/previewed";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { AmountField, Field } from "../ui/field";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Weekly prices");

const pricesPath = (network: string, rates: FormValues = {}): string =>
  `/admin/prices?${new URLSearchParams({ network, ...rates })}`;

const PREVIEW_ID = "preview";
const RATE_FIELDS = [...amountNames, "sizes"];

const ratesOf = (values: FormValues): FormValues =>
  Object.fromEntries(RATE_FIELDS.map((name) => [name, values[name] ?? ""]));

/** The address holds the network and the rates, so a preview saves nothing. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const [products, doubtful] = await Promise.all([
    getFullCatalog(shop, admin),
    getDoubtfulPrices(shop, admin),
  ]);
  const catalog = valueOrErrorPage(products);
  const typed = typedValues(url.searchParams);
  const network =
    dataNetworks.find((name) => name === findNetwork(typed.network ?? "")) ??
    dataNetworks.find((name) => catalog.some((one) => one.network === name)) ??
    dataNetworks[0];
  const product = catalog.find((one) => one.network === network) ?? null;
  const preview = pricePerGb(product?.packages ?? [], typed);
  return {
    network,
    product,
    typed,
    doubtful: valueOrErrorPage(doubtful),
    proposed: preview.ok && preview.value.length > 0 ? preview.value : null,
    failure: preview.ok ? null : toFailure(preview, typed),
  };
});

const schema = z.object({ network: z.string(), press: z.enum(["preview", "save"]) }).catchall(z.string());

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  if (!isPreviewed(input, RATE_FIELDS)) {
    const preview = pricesPath(input.network, ratesOf(input));
    // On a phone the preview starts below the screen.
    if (input.press === "preview") return redirect(`${preview}#${PREVIEW_ID}`, 303);
    const text = "Nothing is saved yet, because the rates changed. Check the new prices below, then save.";
    return finish(preview, { tone: "warning", text });
  }
  // Enter in an override field presses Preview. Without scripts, returning the values keeps the override.
  if (input.press === "preview") return { values: input };

  const packages = [];
  for (let index = 0; `packages.${index}.id` in input; index++) {
    packages.push({
      id: input[`packages.${index}.id`],
      offer: input[`packages.${index}.offer`] ?? "",
      ...Object.fromEntries(amountNames.map((name) => [name, input[amountField(index, name)]])),
    });
  }
  if (packages.length === 0)
    return refuse(invalid("packages", "The form has no packages. Reload the page and try again."));
  const edit = { packages, ifRevision: Number(input.ifRevision) };
  const saved = input.productId
    ? await updateProduct(shop, admin, input.productId, edit)
    : await createProduct(shop, admin, { network: input.network, packages });
  if (!saved.ok) {
    const advice = ["product_changed", "already_taken"].includes(saved.code)
      ? " Preview again to see their prices."
      : "";
    return refuse({ ...saved, message: saved.message + advice });
  }
  return finish(pricesPath(saved.value.network), describeSaved(saved.value));
});

/** One package is enough to show a wrong rate, and 1GB costs the rate itself. The page lists them all. */
function describeSaved({ network, packages }: Product): string {
  const saved = `The ${network} prices are saved.`;
  const sample = packages.find(({ sizeMb }) => sizeMb === mbPerGb) ?? packages[0];
  if (!sample) return saved;
  const amounts = amountNames.map(
    (name) => `${amountLabels[name]} ${formatCedis(sample[amountColumns[name]])}`,
  );
  return `${saved} For ${sample.offer}: ${amounts.join(", ")}.`;
}

export default function Prices(): ReactElement {
  const { network, product, typed, doubtful, proposed, failure } = useLoaderData<typeof loader>();
  const overrides =
    proposed?.flatMap((_, index) => amountNames.map((name) => amountField(index, name))) ?? [];
  return (
    <div className="grid max-w-4xl grid-cols-1 gap-4">
      <div className="-mb-4 sm:-mb-6">
        <PageHeader title="Weekly prices" back={{ to: "/admin/products", label: "Products" }}>
          {dataNetworks.map((name) => (
            <ButtonLink
              key={name}
              to={pricesPath(name)}
              size="small"
              variant={name === network ? "primary" : "secondary"}
              aria-current={name === network ? "true" : undefined}
            >
              {name}
            </ButtonLink>
          ))}
        </PageHeader>
      </div>
      <DoubtfulPricesWarning users={doubtful} />
      <Form
        key={JSON.stringify([network, ratesOf(typed)])}
        fields={[...RATE_FIELDS, ...overrides]}
        failure={failure}
        preventScrollReset
      >
        <input type="hidden" name="network" value={network} />
        <Card title={`${network}, in GH₵ per GB`}>
          <div className="flex flex-col gap-4">
            <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
              {amountNames.map((name) => (
                <AmountField
                  key={name}
                  name={name}
                  label={amountLabels[name]}
                  prefix={undefined}
                  placeholder={product ? "Keep" : "0.00"}
                  defaultValue={typed[name]}
                  className="[&_label]:whitespace-nowrap"
                />
              ))}
            </div>
            <Field
              name="sizes"
              label="Add sizes"
              placeholder="1, 2, 5, 10, 500MB"
              hint="In GB, unless you write MB. Where a rate is empty, a new size follows the nearest one."
              autoComplete="off"
              defaultValue={typed.sizes}
            />
            <p className="text-sm text-muted">
              Size times rate, to the nearest pesewa, and up from a half. 1GB is 1000MB. New rates replace
              your overrides.
            </p>
            <SubmitButton name="press" value="preview" variant="soft" className="sm:self-end">
              Preview
            </SubmitButton>
          </div>
        </Card>
        {proposed && (
          <Preview of={ratesOf(typed)} whenStale="Preview these rates to check the new prices and save them.">
            <div id={PREVIEW_ID}>
              <Card title="Old and new, in GH₵">
                <PricePreview
                  key={product?.revision}
                  network={network}
                  product={product}
                  proposed={proposed}
                />
              </Card>
            </div>
          </Preview>
        )}
      </Form>
    </div>
  );
}
