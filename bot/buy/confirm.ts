import { Composer } from "grammy";
import { getDeliveryOutlook } from "#domain/fulfilment/delivery-times";
import { getLotNewNumberWait } from "#domain/fulfilment/number-check";
import {
  cancelDraft,
  checkOutDraft,
  confirmDraft,
  type Draft,
  getDraftProgress,
  refreshProgressMessage,
  renewDraft,
} from "#domain/messaging/chat-orders";
import type { RefusalCode, Result } from "#values/result";
import type { UserContext } from "../context";
import { askToConfirm, getProspects, sayRefusal } from "./draft-message";
import { progressLinks, progressText } from "./follow";

export const confirming = new Composer<UserContext>();

/** After these refusals the draft is priced again, to show the new terms or the line that cannot be sold. */
const requoteCodes: RefusalCode[] = [
  "link_expired",
  "price_changed",
  "insufficient_balance",
  "already_decided",
  "out_of_stock",
  "unknown_offer",
];

confirming.callbackQuery(/^buy:(confirm|card):(\w{24}):(\d{1,6})(?::([\d.]+))?$/, async (ctx) => {
  const [, method, id = "", version, expectedFee] = ctx.match;
  const messageId = ctx.callbackQuery.message?.message_id ?? null;
  const tap = { id, version: Number(version), chatId: ctx.chatId, messageId };
  const paid = await (method === "card"
    ? checkOutDraft(ctx.shop, ctx.user, { ...tap, expectedFee })
    : confirmDraft(ctx.shop, ctx.user, tap));
  if (paid.ok || !requoteCodes.includes(paid.code)) return showDraft(ctx, paid);
  return showDraft(ctx, await renewDraft(ctx.shop, ctx.user, id), paid.message);
});

confirming.callbackQuery(/^buy:(check|cancel):(\w{24})$/, async (ctx) => {
  const [, action, id = ""] = ctx.match;
  return showDraft(ctx, await (action === "check" ? renewDraft : cancelDraft)(ctx.shop, ctx.user, id));
});

async function showDraft(ctx: UserContext, draft: Result<Draft>, why?: string): Promise<void> {
  if (!draft.ok) return sayRefusal(ctx, draft);
  const { shop } = ctx;
  if (draft.value.state === "open")
    return askToConfirm(ctx, draft, await getProspects(ctx, draft.value.lines), why);
  const [progress, outlook, newNumbers] = await Promise.all([
    getDraftProgress(shop, draft.value.id),
    getDeliveryOutlook(shop),
    getLotNewNumberWait(shop, ctx.user, draft.value.lot ?? ""),
  ]);
  if (progress) await ctx.show(progressText(progress, outlook, newNumbers), progressLinks(shop, progress));
  await refreshProgressMessage(shop, draft.value);
}
