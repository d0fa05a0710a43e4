import { z } from "@hono/zod-openapi";
import { type Product, priceFor } from "#domain/catalog/catalog";
import type { PricedProduct } from "#domain/catalog/price-list";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { productStatuses } from "#values/statuses";
import { cedis } from "../input";

const forAdmins = "Only an Admin gets this.";

export const productJson = z
  .object({
    _id: z.string(),
    network: z.enum(networks),
    status: z.enum(productStatuses),
    note: z.string().describe("To show before paying."),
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

export function toProductJson({ id, network, status, note, packages }: PricedProduct): ProductJson {
  const priced = packages.map(({ id, offer, pricePesewas }) => ({
    _id: id,
    offer,
    price: toCedis(pricePesewas),
  }));
  return { _id: id, network, status, note, packages: priced };
}

export function toFullProductJson(product: Product): ProductJson {
  return {
    ...toProductJson({ ...product, packages: [] }),
    packages: product.packages.map((item) => ({
      _id: item.id,
      offer: item.offer,
      price: toCedis(priceFor("Admin", item)),
      priceCustomer: toCedis(item.priceCustomerPesewas),
      priceAgent: toCedis(item.priceAgentPesewas),
      priceSAg: toCedis(item.priceSuperAgentPesewas),
      cost: toCedis(item.costPesewas),
      onSale: item.isOnSale,
    })),
  };
}
