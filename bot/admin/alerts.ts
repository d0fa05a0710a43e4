import { Composer } from "grammy";
import { actOnAlert, findMatter, moveAlert, type Offer, offersFor } from "#domain/admin-chat/act-on-alert";
import type { Matter } from "#domain/admin-chat/matters";
import { showAlerts } from "#domain/admin-chat/show-alerts";
import { getTopUpEvidence } from "#domain/momo/weigh";
import type { JobHandler } from "#domain/outbox/job";
import type { UserContext } from "../context";
import { html } from "../html";
import { outgoing, send } from "../send";
import { alertView, confirmView, digestView, topUpConfirmView, type View } from "./alert-views";

/** The buttons on an alert. */
export const alerts = new Composer<UserContext>();

alerts.callbackQuery(
  /^alert:(ask|back|do|open):(\d{1,15})(?::([a-z]+))?(?::(\d{1,4}))?(?::([\d.]{1,9}))?$/,
  async (ctx) => {
    const { shop, user, chatId } = ctx;
    const [, tap, digits, status = "", count, amount] = ctx.match;
    const id = Number(digits);
    const acted =
      tap === "do" ? await actOnAlert(shop, user, id, { status, count: Number(count), amount }) : null;
    const found = await findMatter(shop, user, id);
    if (!found.ok) return ctx.say(html`${found.message}`);
    const matter = found.value;
    const view = alertView(shop.url, matter);

    if (tap === "open") {
      const { messageId: to } = await send(shop, outgoing(chatId, ...view));
      const from = ctx.callbackQuery.message?.message_id;
      return to && from && moveAlert(shop, user, id, { chatId, from, to });
    }
    const offer = tap === "ask" && offersFor(matter).find((each) => each.status === status);
    await ctx.show(...(offer ? await questionFor(ctx, matter, offer) : view));
    // The second of an admin's own two taps needs no answer.
    const wasOwnRepeat =
      matter.actor === user.username && !offersFor(matter).some((each) => each.status === status);
    if (acted && !acted.ok && !wasOwnRepeat) await ctx.say(html`${acted.message}`);
  },
);

async function questionFor({ shop, user }: UserContext, matter: Matter, offer: Offer): Promise<View> {
  if (matter.about !== "top_up") return confirmView(matter, offer);
  const evidence = await getTopUpEvidence(shop, user, matter.topUp.reference);
  return evidence.ok
    ? topUpConfirmView(shop.url, matter, offer, evidence.value)
    : alertView(shop.url, matter);
}

export const showAlertsJob: JobHandler = (shop, job) =>
  showAlerts(shop, job.subject, (chatId, matters, edits) => {
    const [first, second] = matters;
    const [text, keyboard] = first && !second ? alertView(shop.url, first) : digestView(shop.url, matters);
    return send(shop, outgoing(chatId, text, keyboard, edits));
  });
