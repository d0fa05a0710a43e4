import { InlineKeyboard } from "grammy";
import { type DeliveryOutlook, getDeliveryOutlook } from "#domain/fulfilment/delivery-times";
import { type NewNumberWait, newNumberWaitOf } from "#domain/fulfilment/number-check";
import type { Shop } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import {
  announceIfEnded,
  type DraftProgress,
  getDraftProgress,
  orderChangedChatJob,
  orderEndedChatJob,
} from "#domain/messaging/chat-orders";
import type { ShownPayment } from "#domain/selling/checkout";
import { formatCedis } from "#values/money";
import { openPaymentTexts } from "#values/open-payments";
import { balanceText } from "../balance-words";
import { waitLines } from "../delivery-words";
import { type Html, lines } from "../html";
import { listCard, listLink, orderCard, receiptLink } from "../order-words";
import { outgoing, send } from "../send";
import { cancelledText, describeDraft } from "./draft-message";

/** Edits the confirmed message to say how the order stands now. Only orders placed in the chat are followed. */
export const followOrder = handle(orderChangedChatJob, async (shop, draftId) => {
  const [progress, outlook] = await Promise.all([getDraftProgress(shop, draftId), getDeliveryOutlook(shop)]);
  if (!progress?.chatId) return done;
  const { draft, chatId } = progress;
  await announceIfEnded(shop, progress);
  if (chatId !== draft.chatId || !draft.messageId) return done;
  const text = progressText(progress, outlook, await newNumberWaitOf(shop, progress.orders));
  return send(shop, outgoing(chatId, text, progressLinks(shop, progress), draft.messageId));
});

/** An edit makes no notification, so the final outcome is sent as a new message. */
export const tellOrderEnded = handle(orderEndedChatJob, async (shop, draftId) => {
  const [progress, outlook] = await Promise.all([getDraftProgress(shop, draftId), getDeliveryOutlook(shop)]);
  if (!progress?.chatId) return done;
  const text = lines(progressText(progress, outlook), balanceText(progress));
  return send(shop, outgoing(progress.chatId, text, progressLinks(shop, progress)));
});

export function progressLinks(
  shop: Shop,
  { orders: [first, second], payment }: DraftProgress,
): InlineKeyboard {
  if (second) return listLink(shop, second);
  if (first) return receiptLink(shop, first);
  const keyboard = new InlineKeyboard();
  if (payment?.status === "open" && payment.openState !== "being_returned" && !payment.isUnseen)
    keyboard.url(`Pay ${formatCedis(payment.totalPesewas)}`, payment.authorizationUrl);
  return keyboard;
}

export function progressText(
  { orders, payment, draft }: DraftProgress,
  outlook: DeliveryOutlook,
  newNumbers: NewNumberWait | null = null,
): Html {
  const [first] = orders;
  if (!first) return payment ? lines(describeDraft(draft), "", paymentText(payment)) : cancelledText(draft);
  return lines(
    orders.length === 1 ? orderCard(first, payment) : listCard(orders),
    ...waitLines(outlook, orders, newNumbers),
  );
}

function paymentText(payment: ShownPayment): string {
  const { openState } = payment;
  if (openState === "unknown" || openState === "being_returned") return openPaymentTexts[openState];
  if (payment.status === "returned" || payment.status === "reversed")
    return "Paystack sent this payment back. Nothing was bought.";
  if (payment.status === "open") {
    const [price, fee] = [payment.pricePesewas, payment.feePesewas].map(formatCedis);
    return `Pay ${price} and a fee of ${fee} at the link below, and the order is placed. If it is rejected, the price goes to your wallet and the fee is not returned.`;
  }
  if (payment.status !== "paid")
    return "The payment did not go through as asked, so nothing was bought. See /support.";
  return `Your payment arrived, but the order could not be placed. ${payment.problem} ${formatCedis(payment.pricePesewas)} was added to your wallet.`;
}
