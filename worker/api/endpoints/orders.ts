import { z } from "@hono/zod-openapi";
import { isAdmin } from "#domain/accounts/permissions";
import { listAllOrders, listOwnOrders } from "#domain/orders/list-orders";
import { moveOrder } from "#domain/orders/move-orders";
import { placeOrders } from "#domain/orders/place-orders";
import { getReceipt } from "#domain/orders/receipt";
import { only } from "#values/assert";
import { networks } from "#values/networks";
import { mapOk } from "#values/result";
import { orderStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { orderJson, toOrderJson } from "../json/order";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

export const orderEndpoints: Endpoint[] = [
  endpoint({
    method: "post",
    path: "/order/create",
    summary: "Buy a bundle from the wallet",
    access: "user",
    idempotent: true,
    body: z.object({
      network: z.string().describe(networks.join(", ")),
      offer: z.string().describe("Such as `2GB`."),
      receiver: z.string(),
      totalAmount: optional(cedis).describe("The price expected. If it is not the price, nothing is bought."),
      reference: optional(z.union([z.string(), z.number()])).describe(
        "Serves as the key when there is no header.",
      ),
    }),
    answer: orderJson,
    async handle({ shop, user, body: { totalAmount, reference, ...line }, idempotencyKey }) {
      const placed = await placeOrders(shop, user, {
        lines: [line],
        expectedTotal: totalAmount,
        idempotencyKey: idempotencyKey ?? (reference?.toString() || undefined),
      });
      return mapOk(placed, ({ orders }) => toOrderJson(only(orders, "the order")));
    },
  }),
  endpoint({
    method: "get",
    path: "/order/allorders",
    summary: "The caller's orders, newest first; everyone's for an Admin",
    access: "user",
    query: datedListQuery.extend({
      status: z.enum(orderStatuses).optional(),
      network: z.enum(networks).optional(),
    }),
    answer: z.array(orderJson),
    async handle({ c, shop, user, query }) {
      if (isAdmin(user))
        return listAnswer(c, await listAllOrders(shop, user, pageRequest(query)), toOrderJson);
      return listAnswer(c, await listOwnOrders(shop, user, pageRequest(query)), toOrderJson);
    },
  }),
  endpoint({
    method: "get",
    path: "/order/{id}",
    summary: "One order, by its `_id` or its number",
    access: "user",
    answer: orderJson,
    handle: async ({ shop, user, param }) =>
      mapOk(await getReceipt(shop, user, param("id")), ({ order }) => toOrderJson(order)),
  }),
  endpoint({
    method: "put",
    path: "/order/update-status/{id}",
    summary: "Process, complete or reject an order; a rejection refunds it",
    access: "admin",
    idempotent: true,
    body: z.object({
      status: z.enum(orderStatuses),
      reason: optional(z.string()).describe("For a rejection. The buyer sees it."),
      force: optional(z.boolean()).describe("Overrule a supplier or batch that may still deliver it."),
    }),
    answer: z.object({ order: orderJson }),
    async handle({ shop, user, param, body, idempotencyKey }) {
      const moved = await moveOrder(shop, user, param("id"), { ...body, idempotencyKey });
      return mapOk(moved, (order) => ({ order: toOrderJson(order) }));
    },
  }),
];
