import { InlineKeyboard } from "grammy";
import type { Shop } from "#domain/kernel";
import type { ShownPayment } from "#domain/selling/checkout";
import type { BuyerOrder } from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { formatCedis, sumOf } from "#values/money";
import { bundleName } from "#values/networks";
import { type ShownStatus, shownStatus } from "#values/outcomes";
import { formatPhone } from "#values/phone";
import { describeRefund } from "#values/refunds";
import { plural } from "#values/text";
import { type Html, html, lines } from "./html";

/** Keeps a list's message well within Telegram's length. */
const maxRefundsListed = 15;

const statusLabels: Record<ShownStatus, string> = {
  pending: "🕓 Paid, waiting to be sent",
  sending: "📤 Being sent",
  processing: "📤 Being sent",
  completed: "✅ Delivered",
  rejected: "❌ Rejected",
  cancelled: "🚫 Cancelled",
};

export function statusLabel(order: BuyerOrder): string {
  if (order.isRedelivering) return "🔁 Being sent again";
  return order.status === "completed" && order.isRefunded ? "↩️ Refunded" : statusLabels[shownStatus(order)];
}

/** `MTN 5GB for 024 000 0011` */
export function orderName(order: Pick<BuyerOrder, "network" | "offer" | "receiver">): string {
  return `${bundleName(order)} for ${formatPhone(order.receiver)}`;
}

/** `payment` is the card payment that bought the order, if the wallet did not. */
export function orderCard(order: BuyerOrder, payment: ShownPayment | null): Html {
  const price = formatCedis(order.pricePesewas);
  return lines(
    html`<b>${statusLabel(order)}</b>`,
    orderName(order),
    html`${price} · <code>${order.reference}</code>`,
    order.lotSize > 1 && html`One of ${plural(order.lotSize, "bundle")} in list <code>${order.lot}</code>`,
    order.reason !== "" && !order.isCancelled && `Reason: ${order.reason}`,
    order.isRefunded && describeRefund(order, "is back in"),
    payment && paidText(payment),
  );
}

function paidText({ totalPesewas, feePesewas, reversedPesewas }: ShownPayment): string {
  const paid = `Paid ${formatCedis(totalPesewas)} through Paystack, with a fee of ${formatCedis(feePesewas)}`;
  return reversedPesewas > 0
    ? `${paid}. Paystack sent ${formatCedis(reversedPesewas)} back.`
    : `${paid} that is not returned.`;
}

/** The state of a whole list. It is labelled as a list, since its reference is also its first order's. */
export function listCard(orders: readonly BuyerOrder[]): Html {
  const refunded = orders.filter((order) => order.isRefunded);
  const priceOf = (some: readonly BuyerOrder[]): string =>
    formatCedis(sumOf(some, (order) => order.pricePesewas));
  return lines(
    html`<b>List of ${plural(orders.length, "bundle")}</b> · ${priceOf(orders)} · <code>${orders[0]?.lot}</code>`,
    ...[...groupBy(orders, statusLabel)].map(([label, some]) => `${label}: ${some.length}`),
    refunded.length > 0 && `\n${priceOf(refunded)} is back in your wallet, for:`,
    ...refunded.slice(0, maxRefundsListed).map(orderName),
    refunded.length > maxRefundsListed && `and ${refunded.length - maxRefundsListed} more`,
  );
}

export function listLink(shop: Shop, { lot }: Pick<BuyerOrder, "lot">): InlineKeyboard {
  return new InlineKeyboard().url("See each order", `${shop.url}/home/lots/${lot}`);
}

export function receiptLink(shop: Shop, { reference }: Pick<BuyerOrder, "reference">): InlineKeyboard {
  return new InlineKeyboard().url("Receipt", `${shop.url}/home/orders/${reference}`);
}
