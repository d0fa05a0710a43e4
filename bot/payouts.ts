import { done, handle } from "#domain/kernel/outbox";
import { payoutChatJob } from "#domain/messaging/chat-orders";
import { linkedChat } from "#domain/messaging/telegram";
import { findPayout } from "#domain/money/payouts";
import { describePayout } from "#values/payouts";
import { html, lines } from "./html";
import { outgoing, send } from "./send";

/** Tells a linked agent how a payout ended. News of a payment that has since been reversed is dropped. */
export const tellPayoutEnded = handle(payoutChatJob, async (shop, { reference, status }) => {
  const found = await findPayout(shop, reference);
  if (!found.ok || found.value.status !== status) return done;
  const { userId, reason, isByHand } = found.value;
  const chat = await linkedChat(shop, { id: userId });
  if (!chat || chat.isBlocked) return done;

  const payout = html`Your payout <code>${reference}</code> of <b>${describePayout(found.value)}</b>`;
  const returned = "The money is back in your earnings.";
  const texts = {
    // An admin records a payment by hand first, and only then sends it.
    paid: isByHand
      ? html`✅ ${payout} is approved, and an admin sends it by hand. If it does not arrive, see /support.`
      : html`✅ ${payout} was paid.`,
    declined: lines(html`❌ ${payout} was declined. ${returned}`, reason !== "" && `Reason: ${reason}`),
    failed: html`↩️ ${payout} did not go through. ${returned} Check the number and its network before you ask again.`,
  };
  return send(shop, outgoing(chat.chatId, texts[status]));
});
