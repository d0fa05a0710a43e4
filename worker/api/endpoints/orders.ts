import { z } from "@hono/zod-openapi";
import { listAllOrders } from "#domain/office/order-search";
import { handlesOrders } from "#domain/people/accounts";
import { getOrderPayment } from "#domain/selling/checkout";
import {
  cancelOrder,
  getOrderDetails,
  getReceipt,
  listChanges,
  listOwnOrders,
  moveOrder,
  placeOrders,
  refundOrder,
  revealAfaDetails,
} from "#domain/selling/orders";
import { only } from "#values/assert";
import { networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import { mapOk } from "#values/result";
import { orderStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { optional } from "../input";
import { orderJson, toOrderJson, toShownOrderJson } from "../json/order";
import { afaItems, purchaseBody, toPurchase } from "../json/order-line";
import { paymentJson, toPaymentJson } from "../json/payment";
import { datedListQuery, listAnswer, listQuery, pageRequest } from "../lists";

export const orderEndpoints: Endpoint[] = [
  endpoint("post", "/order/create", {
    summary: "Buy a bundle or an AFA registration from the wallet",
    access: "user",
    idempotent: true,
    body: purchaseBody,
    answer: orderJson,
    async handle({ shop, user, body, idempotencyKey }) {
      const purchase = toPurchase(shop, body, idempotencyKey);
      if (!purchase.ok) return purchase;
      const { line, ...terms } = purchase.value;
      const placed = await placeOrders(shop, user, { lines: [line], ...terms });
      return mapOk(placed, ({ orders }) => toOrderJson(only(orders, "the order")));
    },
  }),
  endpoint("get", "/order/allorders", {
    summary: "The caller's orders, newest first; everyone's for an Admin",
    access: "user",
    query: datedListQuery.extend({
      status: z
        .enum(statusChoices)
        .optional()
        .describe("`cancelled` is a part of `rejected`, and `refunded` a part of `completed`."),
      network: z.enum(networks).optional(),
      lot: z
        .string()
        .optional()
        .describe("Only the orders of one list, named by its first order's reference."),
      store: z
        .string()
        .optional()
        .describe("For admins: only the sales of the store of the agent with this `_id`."),
      supplier: z
        .string()
        .optional()
        .describe(
          "For admins: only the orders that this supplier has or delivered, or with `hand` those left to an admin.",
        ),
    }),
    answer: z.array(orderJson),
    async handle({ c, shop, user, query }) {
      if (handlesOrders(user)) {
        const page = await listAllOrders(shop, user, pageRequest(query));
        return listAnswer(c, page, (order) => toShownOrderJson(shop, order));
      }
      return listAnswer(c, await listOwnOrders(shop, user, pageRequest(query)), toOrderJson);
    },
  }),
  endpoint("get", "/order/changes", {
    summary: "The caller's own orders that were placed or changed since a cursor, oldest change first",
    access: "user",
    query: listQuery.pick({ limit: true }).extend({
      cursor: z
        .string()
        .optional()
        .describe("From the last answer. Without it, the list starts at the beginning."),
    }),
    answer: z.object({
      orders: z.array(orderJson),
      cursor: z.string().describe("Keep it for the next call, also when there are no orders."),
      hasMore: z.boolean().describe("More changes are waiting, so call again at once."),
    }),
    async handle({ shop, user, query }) {
      const changes = await listChanges(shop, user, pageRequest(query));
      return mapOk(changes, (found) => ({ ...found, orders: found.orders.map(toOrderJson) }));
    },
  }),
  endpoint("get", "/order/{id}", {
    summary: "One order, by its `_id` or its number",
    access: "user",
    answer: orderJson.extend({
      payment: paymentJson.optional().describe("If it was paid by card or mobile money."),
    }),
    async handle({ shop, user, param }) {
      const name = param("id");
      const [found, payment] = await Promise.all([
        handlesOrders(user)
          ? getOrderDetails(shop, user, name).then((details) =>
              mapOk(details, ({ order }) => toShownOrderJson(shop, order)),
            )
          : getReceipt(shop, user, name).then((receipt) => mapOk(receipt, ({ order }) => toOrderJson(order))),
        getOrderPayment(shop, user, name),
      ]);
      return mapOk(found, (order) => ({ ...order, ...(payment && { payment: toPaymentJson(payment) }) }));
    },
  }),
  endpoint("put", "/order/update-status/{id}", {
    summary: "Process, complete or reject an order; a rejection refunds it",
    access: "staff",
    idempotent: true,
    body: z.object({
      status: z.enum(orderStatuses),
      reason: optional(z.string()).describe("For a rejection. The buyer sees it."),
      force: optional(z.boolean()).describe("Overrule a supplier or batch that may still deliver it."),
    }),
    answer: z.object({ order: orderJson }),
    async handle({ shop, user, param, body, idempotencyKey }) {
      const moved = await moveOrder(shop, user, param("id"), { ...body, idempotencyKey });
      return mapOk(moved, (order) => ({ order: toShownOrderJson(shop, order) }));
    },
  }),
  endpoint("post", "/order/cancel/{id}", {
    summary: "Cancel the caller's own order while nobody has taken it; it is rejected and refunded",
    access: "user",
    idempotent: true,
    answer: z.object({ order: orderJson }),
    async handle({ shop, user, param, idempotencyKey }) {
      const cancelled = await cancelOrder(shop, user, param("id"), { idempotencyKey });
      return mapOk(cancelled, (order) => ({ order: toOrderJson(order) }));
    },
  }),
  endpoint("post", "/order/refund/{id}", {
    summary: "Refund a completed order, once; its status stays",
    access: "staff",
    idempotent: true,
    body: z.object({ reason: z.string().describe("The buyer sees it.") }),
    answer: z.object({ order: orderJson }),
    async handle({ shop, user, param, body, idempotencyKey }) {
      const refunded = await refundOrder(shop, user, param("id"), { ...body, idempotencyKey });
      return mapOk(refunded, (order) => ({ order: toShownOrderJson(shop, order) }));
    },
  }),
  endpoint("post", "/order/afa-details/{id}", {
    summary: "An AFA order's details in full; each call is recorded in the audit log",
    access: "staff",
    answer: afaItems,
    handle: ({ shop, user, param }) => revealAfaDetails(shop, user, param("id")),
  }),
];
