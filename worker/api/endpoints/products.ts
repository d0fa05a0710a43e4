import { z } from "@hono/zod-openapi";
import { getDeliveryOutlook, networkNotice } from "#domain/fulfilment/delivery-times";
import type { Shop } from "#domain/kernel";
import { isAdmin, type User } from "#domain/people/accounts";
import { createProduct, getFullCatalog, getPriceList, updateProduct } from "#domain/selling/catalog";
import { mapOk, ok, type Result } from "#values/result";
import { productStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { closureJson, toClosureJson } from "../json/closure";
import { deliveryNoticeJson, toDeliveryNoticeJson } from "../json/delivery-notice";
import { productInput, productJson, toFullProductJson, toProductEdit, toProductJson } from "../json/product";

export const productEndpoints: Endpoint[] = [
  endpoint("get", "/product", {
    summary: "What is on sale, at the caller's prices",
    access: "optional",
    answer: z.array(productJson.extend({ closed: closureJson, delivery: deliveryNoticeJson })),
    async handle({ shop, user }) {
      const [listed, outlook] = await Promise.all([listProducts(shop, user), getDeliveryOutlook(shop)]);
      return mapOk(listed, (all) =>
        all.map((product) => ({
          ...product,
          closed: toClosureJson(outlook.closure),
          delivery: toDeliveryNoticeJson(networkNotice(outlook, product.network)),
        })),
      );
    },
  }),
  endpoint("post", "/product/create", {
    summary: "Create a network's product",
    access: "admin",
    body: productInput.omit({ ifRevision: true }).extend({ network: z.string() }),
    answer: productJson,
    async handle({ shop, user, body }) {
      const edit = toProductEdit({ ...body, ifRevision: undefined });
      return mapOk(await createProduct(shop, user, edit), (saved) => toFullProductJson(user, saved));
    },
  }),
  endpoint("put", "/product/{id}", {
    summary: "Change a product; a field that is left out stays as it is",
    access: "admin",
    body: productInput,
    answer: productJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await updateProduct(shop, user, param("id"), toProductEdit(body)), (saved) =>
        toFullProductJson(user, saved),
      ),
  }),
  endpoint("put", "/product/{id}/status", {
    summary: "Mark a product as available or out of stock",
    access: "admin",
    body: z.object({ status: z.string().describe(productStatuses.join(" or ")) }),
    answer: z.object({ status: z.enum(productStatuses) }),
    handle: async ({ shop, user, param, body }) =>
      mapOk(await updateProduct(shop, user, param("id"), body), ({ status }) => ({ status })),
  }),
];

async function listProducts(shop: Shop, user: User | null): Promise<Result<z.input<typeof productJson>[]>> {
  if (user && isAdmin(user))
    return mapOk(await getFullCatalog(shop, user), (all) =>
      all.map((product) => toFullProductJson(user, product)),
    );
  return ok((await getPriceList(shop, user)).map(toProductJson));
}
