import { z } from "@hono/zod-openapi";
import type { ListedStore } from "#domain/office/stores";
import {
  type OwnStore,
  type PublicStore,
  type Storefront,
  type StoreRules,
  storeStatuses,
} from "#domain/selling/stores";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { ok, type Result, refuse } from "#values/result";
import { marginUnits } from "#values/store-prices";
import { cedis, optional } from "../input";
import { productJson, toProductJson } from "./product";

const publicFields = {
  slug: z.string(),
  name: z.string(),
  logo: z.string().nullable().describe("The image's address on the shop's host."),
  whatsapp: z.string().describe("A phone number, or empty."),
  notice: z.string(),
  products: z.array(productJson).describe("Each package has the store's `price`, and no other amount."),
};

export const storefrontJson = z.object(publicFields).openapi("Storefront");

/** Each field is named, so that nothing added to a store later becomes public by accident. */
export function toStorefrontJson(
  store: PublicStore,
  products: Storefront["products"],
): z.input<typeof storefrontJson> {
  const { slug, name, logoUrl, whatsapp, notice } = store;
  return { slug, name, logo: logoUrl, whatsapp, notice, products: products.map(toProductJson) };
}

const marginJson = z.object({ unit: z.enum(marginUnits), amount: z.number() });
const statusJson = z.enum(storeStatuses).describe("Only an `open` store sells.");

export const ownStoreJson = z
  .object({
    ...publicFields,
    _id: z.string(),
    url: z.string(),
    open: z.boolean(),
    status: statusJson,
    suspendedReason: z.string().nullable(),
    revision: z.number().describe("Goes up with each edit."),
    margin: marginJson.nullable(),
    prices: z
      .array(
        z.object({
          network: z.enum(networks),
          offer: z.string(),
          price: cedis.describe("As it was set. `products` has what it sells at now."),
          minPrice: cedis.describe("The agent's own price."),
          maxPrice: cedis,
        }),
      )
      .describe("The prices that were set one by one."),
  })
  .openapi("Store");

export function toOwnStoreJson({ store, products }: OwnStore): Result<z.input<typeof ownStoreJson>> {
  if (!store) return refuse("not_found", "You have no store yet.");
  const { id, url, isOpen, status, suspendedReason, revision, margin } = store;
  const prices = products.flatMap(({ network, packages }) =>
    packages.flatMap(({ offer, setPricePesewas, ownPricePesewas, maxPricePesewas }) =>
      setPricePesewas === null
        ? []
        : {
            network,
            offer,
            price: toCedis(setPricePesewas),
            minPrice: toCedis(ownPricePesewas),
            maxPrice: toCedis(maxPricePesewas),
          },
    ),
  );
  return ok({
    ...toStorefrontJson(store, products),
    _id: id,
    url,
    open: isOpen,
    status,
    suspendedReason,
    revision,
    margin: margin && { unit: margin.unit, amount: margin.hundredths / 100 },
    prices,
  });
}

export const storeInput = z.object({
  slug: optional(z.string()).describe(
    "The end of the store's link. A new store without one gets it from its name.",
  ),
  name: optional(z.string()).describe("A new store needs one."),
  prices: optional(z.array(z.object({ network: z.string(), offer: z.string(), price: cedis }))).describe(
    "Replaces all the prices that were set one by one. Each lies between the caller's own price and the shop's cap.",
  ),
  margin: marginJson
    .nullish()
    .describe(
      "Added to the caller's own price of each bundle that is not in `prices`. With null, those sell at the Customer price.",
    ),
  logo: z.string().nullish().describe("A PNG, JPEG or WebP of up to 100 KB as a data URL, or null for none."),
  whatsapp: optional(z.string()),
  notice: optional(z.string()),
  open: optional(z.boolean()),
  ifRevision: optional(z.number()).describe("Refuses with `store_changed` if `revision` is no longer this."),
});

export const listedStoreJson = z
  .object({
    _id: z.string().describe("Also its agent's id."),
    slug: z.string(),
    name: z.string(),
    status: statusJson,
    suspendedReason: z.string().nullable(),
    username: z.string(),
    userPhone: z.string(),
    sales: z.object({ count: z.number(), amount: cedis, commission: cedis }),
    createdAt: z.iso.datetime(),
  })
  .openapi("ListedStore");

export function toListedStoreJson(store: ListedStore): z.input<typeof listedStoreJson> {
  const { id, slug, name, status, suspendedReason, agent, sales, createdAt } = store;
  return {
    _id: id,
    slug,
    name,
    status,
    suspendedReason,
    username: agent.username,
    userPhone: agent.phone,
    sales: {
      count: sales.count,
      amount: toCedis(sales.amountPesewas),
      commission: toCedis(sales.commissionPesewas),
    },
    createdAt: new Date(createdAt).toISOString(),
  };
}

export const storeSettingsJson = z
  .object({
    holdHours: z.number().describe("How long after delivery a commission becomes available."),
    minPayout: cedis,
    maxMarkupPercent: z.number().describe("The most that a store may add to its agent's own price."),
    allowsGuests: z.boolean().describe("Whether guests can buy on the shop's own page."),
    allowsStores: z.boolean().describe("Whether agents' stores sell."),
  })
  .openapi("StoreSettings");

export function toStoreSettingsJson({
  minPayoutPesewas,
  ...rules
}: StoreRules): z.input<typeof storeSettingsJson> {
  return { ...rules, minPayout: toCedis(minPayoutPesewas) };
}
