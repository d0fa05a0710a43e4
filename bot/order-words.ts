import { InlineKeyboard } from "grammy";
import type { Shop } from "#domain/core/shop";
import type { BuyerOrder } from "#domain/orders/order";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { type ShownStatus, shownStatus } from "#values/outcomes";
import { formatPhone } from "#values/phone";
import { describeRefund } from "#values/refunds";
import { type Html, html, lines } from "./html";

const standings: Record<ShownStatus, string> = {
  pending: "🕓 Paid, waiting to be sent",
  processing: "📤 Being sent",
  completed: "✅ Delivered",
  rejected: "❌ Rejected",
  cancelled: "🚫 Cancelled",
};

export function standingOf(order: BuyerOrder): string {
  if (order.isRedelivering) return "🔁 Being sent again";
  return order.status === "completed" && order.isRefunded ? "↩️ Refunded" : standings[shownStatus(order)];
}

/** `MTN 5GB for 024 000 0011` */
export function orderName(order: Pick<BuyerOrder, "network" | "offer" | "receiver">): string {
  return `${bundleName(order)} for ${formatPhone(order.receiver)}`;
}

export function orderCard(order: BuyerOrder): Html {
  const price = formatCedis(order.pricePesewas);
  return lines(
    html`<b>${standingOf(order)}</b>`,
    orderName(order),
    html`${price} · <code>${order.reference}</code>`,
    order.reason !== "" && !order.isCancelled && `Reason: ${order.reason}`,
    order.isRefunded && describeRefund(order, "is back in"),
  );
}

export function receiptLink(shop: Shop, { reference }: Pick<BuyerOrder, "reference">): InlineKeyboard {
  return new InlineKeyboard().url("Receipt", `${shop.url}/home/orders/${reference}`);
}
