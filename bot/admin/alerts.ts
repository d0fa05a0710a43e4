import { Composer } from "grammy";
import { handle } from "#domain/kernel/outbox";
import {
  type Alert,
  actOnAlert,
  findAlert,
  moveAlert,
  type Offer,
  offerForTap,
  restoreAlerts,
  showAlerts,
  showAlertsJob,
} from "#domain/office/inbox";
import { reviewPayout } from "#domain/office/payout-review";
import { getTopUpEvidence } from "#domain/office/top-up-approval";
import type { UserContext } from "../context";
import { outgoing, send, sendNow } from "../send";
import {
  alertView,
  confirmView,
  digestView,
  payoutConfirmView,
  topUpConfirmView,
  type View,
} from "./alert-views";

/** More than an admin would leave unanswered at once. */
const maxAsking = 10;

/** The buttons on an alert. */
export const alerts = new Composer<UserContext>();

alerts.command("cancel", async ({ shop, user, conversation }, next) => {
  if (conversation?.step === "alert_confirm") await restoreAlerts(shop, user, conversation.ids);
  return next();
});

alerts.callbackQuery(
  /^alert:(ask|back|do|open):(\d{1,15})(?::([a-z]+))?(?::(\d{1,4}))?(?::([\d.]{1,9}))?(?:@(\w{1,20}))?$/,
  async (ctx) => {
    const { shop, user, chatId } = ctx;
    const [, tap, digits, status = "", count, amount, key] = ctx.match;
    const id = Number(digits);
    const acted =
      tap === "do" ? await actOnAlert(shop, user, id, { status, count: Number(count), amount, key }) : null;
    const found = await findAlert(shop, user, id);
    if (!found.ok) return ctx.say(found.message);
    const alert = found.value;
    const view = alertView(shop.url, alert);

    if (tap === "open") {
      const to = await sendNow(shop, outgoing(chatId, ...view));
      const from = ctx.callbackQuery.message?.message_id;
      return to && from && moveAlert(shop, user, id, { chatId, from, to });
    }
    const offer = tap === "ask" && offerForTap(alert, { status, key });
    await noteAsking(ctx, id, Boolean(offer));
    await ctx.show(...(offer ? await questionFor(ctx, alert, offer) : view));
    // The second of an admin's own two taps needs no answer.
    const wasOwnRepeat = alert.actor === user.username && !offerForTap(alert, { status, key });
    if (acted && !acted.ok && !wasOwnRepeat) await ctx.say(acted.message);
  },
);

/** Remembers a "Yes" button for `/cancel`, unless that would end a question which waits for text. */
async function noteAsking(
  { conversation, expect }: UserContext,
  id: number,
  isAsking: boolean,
): Promise<void> {
  if (conversation && conversation.step !== "alert_confirm") return;
  const others = conversation?.ids.filter((other) => other !== id) ?? [];
  const ids = (isAsking ? [...others, id] : others).slice(-maxAsking);
  await expect(ids.length > 0 ? { step: "alert_confirm", ids } : null);
}

async function questionFor({ shop, user }: UserContext, alert: Alert, offer: Offer): Promise<View> {
  if (alert.about === "payout") {
    const review = await reviewPayout(shop, user, alert.subject);
    return review.ok ? payoutConfirmView(alert, offer, review.value) : alertView(shop.url, alert);
  }
  if (alert.about !== "top_up") return confirmView(alert, offer);
  const evidence = await getTopUpEvidence(shop, user, alert.subject);
  return evidence.ok ? topUpConfirmView(shop.url, alert, offer, evidence.value) : alertView(shop.url, alert);
}

export const showAlertsInChat = handle(showAlertsJob, (shop, adminId) =>
  showAlerts(shop, adminId, (chatId, shown, edits) => {
    const [first, second] = shown;
    const [text, keyboard] = first && !second ? alertView(shop.url, first) : digestView(shop.url, shown);
    return send(shop, outgoing(chatId, text, keyboard, edits));
  }),
);
