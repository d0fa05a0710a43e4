import { z } from "@hono/zod-openapi";
import { quoteWithNumberCheck } from "#domain/fulfilment/number-check";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { isCheckingNumbersJson, isNewNumberJson } from "../json/order-line";

export const orderPreviewEndpoint: Endpoint = endpoint("post", "/order/preview", {
  summary: "Price one bundle and check its number, buying nothing",
  access: "user",
  body: z.object({
    network: z.string().describe(dataNetworks.join(", ")),
    offer: z.string().describe("Such as `2GB`."),
    receiver: z.string(),
  }),
  answer: z
    .object({
      network: z.string(),
      offer: z.string(),
      receiver: z.string(),
      price: cedis,
      isNewNumber: isNewNumberJson,
      isCheckingNumbers: isCheckingNumbersJson,
      warnings: z.array(z.string()).describe("Sentences to show before payment. None stops the order."),
    })
    .openapi("OrderPreview"),
  async handle({ shop, user, body }) {
    const quote = await quoteWithNumberCheck(shop, user, body);
    return mapOk(
      quote,
      ({ network, offer, receiver, pricePesewas, isNewNumber, isCheckingNumbers, warnings }) => ({
        network,
        offer,
        receiver,
        price: toCedis(pricePesewas),
        isNewNumber,
        isCheckingNumbers,
        warnings,
      }),
    );
  },
});
