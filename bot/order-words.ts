import { InlineKeyboard } from "grammy";
import type { Shop } from "#domain/core/shop";
import type { BuyerOrder } from "#domain/orders/order";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import type { OrderStatus } from "#values/statuses";
import { type Html, html, lines } from "./html";

const standings: Record<OrderStatus, string> = {
  pending: "🕓 Paid, waiting to be sent",
  processing: "📤 Being sent",
  completed: "✅ Delivered",
  rejected: "❌ Rejected",
};

export function standingOf({ status, isRefunded, isRedelivering }: BuyerOrder): string {
  if (isRedelivering) return "🔁 Being sent again";
  return status === "completed" && isRefunded ? "↩️ Refunded" : standings[status];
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
    order.reason !== "" && `Reason: ${order.reason}`,
    order.isRefunded && `${price} is back in your wallet.`,
  );
}

export function receiptLink(shop: Shop, { reference }: Pick<BuyerOrder, "reference">): InlineKeyboard {
  return new InlineKeyboard().url("Receipt", `${shop.url}/home/orders/${reference}`);
}
