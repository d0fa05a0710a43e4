import type { ReactElement } from "react";
import type { OwnStore, StoreDetails } from "#domain/selling/stores";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { normalizeSlug, storePath, suggestSlug } from "#values/store-links";
import { type Margin, sellingPrice } from "#values/store-prices";
import { SubmitButton } from "../forms/form";
import { Card } from "../ui/card";
import { KeptCheckbox } from "../ui/checkbox";
import { Field, PhoneField, Textarea } from "../ui/field";
import { LogoField } from "./logo-field";
import { MarginField, useTypedMargin } from "./margin-field";
import { StoreForm } from "./store-form";
import { useTypedValues } from "./use-typed-values";

export function OpenStoreForm({ own, host }: { own: OwnStore; host: string }): ReactElement {
  return (
    <Card className="max-w-2xl">
      <StoreForm aria-label="Open your store" intent="open" revision={0} fields={["name", "slug", "margin"]}>
        <NameAndLink host={host} />
        <FirstMargin {...own} />
        <SubmitButton className="sm:self-start">Open my store</SubmitButton>
      </StoreForm>
    </Card>
  );
}

export function DetailsForm({ store, host }: { store: StoreDetails; host: string }): ReactElement {
  return (
    <Card title="Details">
      <StoreForm
        aria-label="Details"
        intent="details"
        revision={store.revision}
        encType="multipart/form-data"
        fields={["name", "slug", "logo", "whatsapp", "notice"]}
      >
        <KeptCheckbox
          name="isOpen"
          label="Open for orders"
          hint="Untick it to close for a while."
          defaultChecked={store.isOpen}
        />
        <NameAndLink host={host} store={store} />
        <LogoField logoUrl={store.logoUrl} />
        <PhoneField
          name="whatsapp"
          label="WhatsApp number"
          hint="Optional. Anyone who opens your store can chat to you on it."
          defaultValue={store.whatsapp}
        />
        <Textarea
          name="notice"
          label="Notice"
          hint="Optional. Your customers see it above the bundles."
          rows={3}
          defaultValue={store.notice}
        />
        <SubmitButton className="sm:self-start">Save Changes</SubmitButton>
      </StoreForm>
    </Card>
  );
}

/** An empty link is made from the name, so it needs no script to be suggested. */
function NameAndLink({ host, store }: { host: string; store?: StoreDetails }): ReactElement {
  const { name = store?.name ?? "", slug = store?.slug ?? "" } = useTypedValues();
  const suggested = suggestSlug(name);
  const link = normalizeSlug(slug) || suggested;
  const caution = store && link !== store.slug ? ". Your old link and QR code will stop working." : "";
  return (
    <>
      <Field
        name="name"
        label="Store name"
        hint="Your customers see it."
        autoComplete="off"
        defaultValue={store?.name}
      />
      <Field
        name="slug"
        label="Link"
        hint={
          <span className="wrap-anywhere">
            {link ? host + storePath(link) + caution : "Leave it empty to have it made from the name."}
          </span>
        }
        placeholder={suggested}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        defaultValue={store?.slug}
      />
    </>
  );
}

function FirstMargin({ products, maxMarkupPercent }: OwnStore): ReactElement {
  const typed = useTypedMargin({ margin: null, maxMarkupPercent });
  const hint = `What you add to your cost, up to ${maxMarkupPercent}%. Leave it empty to sell at the Customer prices.`;
  return (
    <MarginField
      margin={null}
      maxMarkupPercent={maxMarkupPercent}
      hint={hint + (typed.ok ? exampleOf(products, typed.value) : "")}
    />
  );
}

function exampleOf(products: OwnStore["products"], margin: Margin | null): string {
  const [product] = products;
  const item = product?.packages.find(({ offer }) => offer === "1GB") ?? product?.packages[0];
  if (!product || !item) return "";
  const price = sellingPrice(item, margin, null);
  const name = bundleName({ network: product.network, offer: item.offer });
  return ` ${name} will sell at ${formatCedis(price)} and earn you ${formatCedis(price - item.ownPricePesewas)}.`;
}
