import { z } from "@hono/zod-openapi";
import { isAdmin } from "#domain/accounts/permissions";
import { getFullCatalog, getPriceList } from "#domain/catalog/price-list";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { productJson, toFullProductJson, toProductJson } from "../json/product";

export const productEndpoints: Endpoint[] = [
  endpoint({
    method: "get",
    path: "/product",
    summary: "What is on sale, at the caller's prices",
    access: "optional",
    answer: z.array(productJson),
    async handle({ shop, user }) {
      if (user && isAdmin(user))
        return mapOk(await getFullCatalog(shop, user), (all) => all.map(toFullProductJson));
      return ok((await getPriceList(shop, user)).map(toProductJson));
    },
  }),
];
