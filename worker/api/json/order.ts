import { z } from "@hono/zod-openapi";
import { orderSupplierReference } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import type { BuyerOrder, ShownOrder } from "#domain/selling/orders";
import { formatDateTime } from "#values/dates";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { orderStatuses } from "#values/statuses";
import { cedis } from "../input";

export const orderJson = z
  .object({
    _id: z.string().describe("The same as `reference`."),
    id: z.number().int().describe("The order's number, as the screens show it."),
    reference: z.string(),
    lot: z.string().describe("Shared by the orders that were paid for together."),
    user: z.string().describe("The buyer's `_id`, or `guest`."),
    username: z.string(),
    agentPhoneNumber: z.string().describe("The buyer's phone number, or the one that a guest paid from."),
    network: z.enum(networks),
    offer: z.string(),
    receiver: z.string(),
    customer: z.string().nullable().describe("The name that the buyer gave the receiver."),
    maskedCard: z.string().nullable().describe("The Ghana Card of an AFA order, masked, until it is erased."),
    totalAmount: cedis.optional().describe("Left out of the orders that staff handle."),
    status: z.enum(orderStatuses),
    cancelled: z.boolean().describe("Its buyer cancelled it. Its `status` is then `rejected`."),
    refunded: z.boolean(),
    redelivering: z.boolean().describe("A completed order that did not arrive, and is being sent again."),
    reason: z.string().nullable().describe("Why it was rejected or refunded."),
    supplier: z
      .string()
      .nullable()
      .optional()
      .describe("For admins and staff: the supplier that has it or delivered it, or null."),
    supplierReference: z
      .string()
      .nullable()
      .optional()
      .describe("For admins and staff: the reference under which that supplier's own records show it."),
    cost: cedis
      .optional()
      .describe(
        "For an Admin: what that supplier charged where it says, or else the cost that it was sold at.",
      ),
    storeAgent: z
      .string()
      .nullable()
      .optional()
      .describe("For admins and staff: the username of the agent whose store sold it, or null."),
    commission: cedis.optional().describe("For an Admin: that agent's share of `totalAmount`."),
    date: z.string().describe("Day/month/year and 24-hour time, UTC."),
    actionTimestamp: z.iso.datetime().nullable().describe("When its status last changed."),
    createdAt: z.iso.datetime(),
  })
  .openapi("Order");

/** The order as admins and staff see it. */
export function toShownOrderJson(shop: Shop, order: ShownOrder): z.input<typeof orderJson> {
  return {
    ...toOrderJson(order),
    supplier: order.supplier,
    supplierReference: orderSupplierReference(shop, order),
    ...(order.costPesewas !== undefined && { cost: toCedis(order.costPesewas) }),
    storeAgent: order.storeAgent,
    ...(order.commissionPesewas !== undefined && { commission: toCedis(order.commissionPesewas) }),
  };
}

/** The order as its buyer sees it. */
export function toOrderJson(order: Omit<BuyerOrder, "canCancel"> | ShownOrder): z.input<typeof orderJson> {
  const { id, reference, lot, username, network, offer, receiver, status } = order;
  return {
    _id: reference,
    id,
    reference,
    lot,
    user: order.userId,
    username,
    agentPhoneNumber: order.userPhone,
    network,
    offer,
    receiver,
    customer: order.customerName,
    maskedCard: order.maskedCard,
    ...(order.pricePesewas !== undefined && { totalAmount: toCedis(order.pricePesewas) }),
    status,
    cancelled: order.isCancelled,
    refunded: order.isRefunded,
    redelivering: order.isRedelivering,
    reason: order.reason || null,
    date: formatDateTime(order.createdAt),
    actionTimestamp: order.actedAt === null ? null : new Date(order.actedAt).toISOString(),
    createdAt: new Date(order.createdAt).toISOString(),
  };
}
