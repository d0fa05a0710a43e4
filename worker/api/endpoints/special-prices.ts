import { z } from "@hono/zod-openapi";
import { getUserPrices, setSpecialPrices, type UserPrices } from "#domain/selling/catalog";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";

const specialPricesJson = z
  .object({
    prices: z.array(
      z.object({
        network: z.enum(networks),
        offer: z.string(),
        price: cedis,
        levelPrice: cedis.describe("What the user would pay without it."),
        warning: z.string().nullable().describe("Such as that the price is under the cost."),
      }),
    ),
  })
  .openapi("SpecialPrices");

export const specialPriceEndpoints: Endpoint[] = [
  endpoint("get", "/user/{id}/prices", {
    summary: "A user's special prices",
    access: "admin",
    answer: specialPricesJson,
    handle: async ({ shop, user, param }) => mapOk(await getUserPrices(shop, user, param("id")), toJson),
  }),
  endpoint("put", "/user/{id}/prices", {
    summary: "Set a user's special prices, which replace their level's",
    access: "admin",
    body: z.object({
      prices: z
        .array(z.object({ network: z.string(), offer: z.string(), price: z.union([cedis, z.string()]) }))
        .describe("All of them. A package that is left out goes back to the level's price."),
    }),
    answer: specialPricesJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await setSpecialPrices(shop, user, param("id"), body), toJson),
  }),
];

function toJson({ packages }: UserPrices): z.input<typeof specialPricesJson> {
  const prices = packages.flatMap(({ network, offer, specialPricePesewas, levelPricePesewas, warning }) =>
    specialPricePesewas === null
      ? []
      : {
          network,
          offer,
          price: toCedis(specialPricePesewas),
          levelPrice: toCedis(levelPricePesewas),
          warning,
        },
  );
  return { prices };
}
