import { z } from "@hono/zod-openapi";
import {
  getShopInfo,
  maxNoticeLength,
  setMomoDetails,
  setNotice,
  setPaymentTerms,
} from "#domain/people/shop-settings";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { extraJson, toExtraJson } from "../json/extra";

export const extraEndpoints: Endpoint[] = [
  endpoint("get", "/extra/momo-details", {
    summary: "The notice, and where to send mobile money",
    access: "anyone",
    answer: extraJson,
    handle: async ({ shop }) => ok(toExtraJson(await getShopInfo(shop))),
  }),
  endpoint("put", "/extra/momo-details", {
    summary: "Set where to send mobile money",
    access: "admin",
    body: z.object({ momoPhoneNumber: z.string(), momoAccountName: z.string() }),
    answer: extraJson,
    handle: async ({ shop, user, body }) => mapOk(await setMomoDetails(shop, user, body), toExtraJson),
  }),
  endpoint("put", "/admin/payment-settings", {
    summary: "Set the minimum top-up, the card fee, or both. A payment that has started keeps its fee",
    access: "admin",
    body: z.object({ minTopUp: optional(cedis), cardFeePercent: optional(z.number()) }),
    answer: extraJson,
    handle: async ({ shop, user, body }) => mapOk(await setPaymentTerms(shop, user, body), toExtraJson),
  }),
  endpoint("put", "/extra/notice", {
    summary: "Set the notice",
    access: "admin",
    body: z.object({
      noticeContent: z
        .string()
        .describe(`At most ${maxNoticeLength} characters. Empty takes the notice down.`),
    }),
    answer: extraJson,
    handle: async ({ shop, user, body }) =>
      mapOk(await setNotice(shop, user, body.noticeContent), toExtraJson),
  }),
];
