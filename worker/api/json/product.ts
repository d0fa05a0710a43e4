import { z } from "@hono/zod-openapi";
import {
  type Buyer,
  type PricedProduct,
  type Product,
  type ProductEdit,
  priceFor,
} from "#domain/selling/catalog";
import { imageAddress } from "#values/images";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { productStatuses } from "#values/statuses";
import { cedis, optional } from "../input";

const forAdmins = "Only an Admin gets this.";

export const productJson = z
  .object({
    _id: z.string(),
    network: z.enum(networks),
    status: z.enum(productStatuses),
    note: z.string().describe("To show before paying."),
    image: z.string().nullable().describe("The image's address on the shop's host."),
    revision: z.number().optional().describe(`Goes up with each edit. ${forAdmins}`),
    packages: z.array(
      z.object({
        _id: z.string(),
        offer: z.string(),
        price: cedis.describe("The caller's price, or the Customer's when signed out."),
        priceCustomer: cedis.optional().describe(forAdmins),
        priceAgent: cedis.optional().describe(forAdmins),
        priceSAg: cedis.optional().describe(forAdmins),
        cost: cedis.optional().describe(forAdmins),
        onSale: z.boolean().optional().describe(forAdmins),
      }),
    ),
  })
  .openapi("Product");

type ProductJson = z.input<typeof productJson>;

export function toProductJson({ id, network, status, note, imageId, packages }: PricedProduct): ProductJson {
  const priced = packages.map(({ id, offer, pricePesewas }) => ({
    _id: id,
    offer,
    price: toCedis(pricePesewas),
  }));
  return { _id: id, network, status, note, image: imageAddress(imageId), packages: priced };
}

export function toFullProductJson(admin: Buyer, product: Product): ProductJson {
  return {
    ...toProductJson({ ...product, packages: [] }),
    revision: product.revision,
    packages: product.packages.map((item) => ({
      _id: item.id,
      offer: item.offer,
      price: toCedis(priceFor(admin, item)),
      priceCustomer: toCedis(item.priceCustomerPesewas),
      priceAgent: toCedis(item.priceAgentPesewas),
      priceSAg: toCedis(item.priceSuperAgentPesewas),
      cost: toCedis(item.costPesewas),
      onSale: item.isOnSale,
    })),
  };
}

const amount = optional(z.union([cedis, z.string()]));

const packageInput = z
  .object({
    _id: optional(z.string()),
    offer: optional(z.string()),
    name: optional(z.string()).describe("Another name for `offer`."),
    priceCustomer: amount,
    priceAgent: amount,
    priceSAg: amount,
    cost: amount.describe("What the shop pays. Left out, it stays as it is."),
    onSale: optional(z.boolean()).describe("Left out, it stays as it is, and a new package is on sale."),
  })
  .describe("Needs an offer and all three prices.");

export const productInput = z.object({
  network: optional(z.string()).describe(`One of ${networks.join(", ")}. It cannot be changed later.`),
  status: optional(z.string()).describe(productStatuses.join(" or ")),
  note: optional(z.string()),
  image: z
    .string()
    .nullish()
    .describe("A PNG, JPEG or WebP of up to 100 KB as a data URL, an address that the shop gave, or null."),
  packages: optional(z.array(packageInput)).describe("The whole list, in order."),
  ifRevision: optional(z.number()).describe(
    "Refuses with `product_changed` if `revision` is no longer this.",
  ),
});

export function toProductEdit({ image, packages, ...rest }: z.output<typeof productInput>): ProductEdit {
  return {
    ...rest,
    image: image === null ? "" : image,
    packages: packages?.map(({ _id, offer, name, ...terms }) => ({
      ...terms,
      id: _id,
      offer: offer ?? name ?? "",
    })),
  };
}
