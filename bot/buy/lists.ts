import { InlineKeyboard } from "grammy";
import type { Document } from "grammy/types";
import { readChatOrders } from "#domain/chat-orders/choices";
import { draftOrder } from "#domain/chat-orders/draft";
import { listTooLarge, maxListBytes } from "#domain/order-lists/read-list";
import type { ReadRow } from "#domain/order-lists/wanted";
import { plural } from "#values/text";
import type { UserContext } from "../context";
import { html, lines, shorten } from "../html";
import { draftAndAsk, sayRefusal, showWithButtons } from "./draft-message";

/** Fits one message, at the longest that a problem's two lines are cut to. */
const maxProblemsShown = 15;

export async function takeFile(ctx: UserContext, file: Document): Promise<void> {
  if ((file.file_size ?? 0) > maxListBytes) return sayRefusal(ctx, listTooLarge);
  const bytes = await ctx.shop.services.telegram?.download(file.file_id);
  if (!bytes) return ctx.say(html`I could not fetch that file from Telegram. Please send it again.`);
  const rows = await readChatOrders(ctx.shop, bytes, ctx.message?.caption);
  if (!rows.ok) return sayRefusal(ctx, rows);
  if (rows.value.rows.length > 0) return takeList(ctx, rows.value.rows);
  return ctx.say(html`I found no order in that file. Each row needs a phone number and a size.`);
}

/** A clean list goes straight to its Confirm. Lines with problems are left out only when the buyer says so. */
export async function takeList(ctx: UserContext, rows: ReadRow[]): Promise<void> {
  const problems = rows.filter(({ problem }) => problem);
  const good = rows.flatMap(({ line, network, offer, receiver, problem }) =>
    !problem && network && offer && receiver ? { line, network, offer, receiver } : [],
  );
  if (problems.length === 0) return draftAndAsk(ctx, good);

  if (ctx.conversation) await ctx.expect(null);
  const unshown = problems.slice(maxProblemsShown).map(({ line }) => line);
  await ctx.say(
    lines(
      html`<b>${plural(problems.length, "line")} cannot be bought</b>`,
      ...problems
        .slice(0, maxProblemsShown)
        .map(
          ({ line, text, problem }) =>
            html`\nLine ${line}: <code>${shorten(text, 60)}</code>\n${shorten(problem ?? "", 160)}`,
        ),
      unshown.length > 0 &&
        `\n…and ${unshown.length} more, at ${shorten(asRanges(unshown), 300)}. Fix those above and send the list again to see why.`,
    ),
  );
  if (good.length === 0) return;
  const draft = await draftOrder(ctx.shop, ctx.user, good);
  if (!draft.ok) return sayRefusal(ctx, draft);
  return showWithButtons(
    ctx,
    draft.value,
    html`Nothing was bought. Fix the list and send it again, or go on without ${problems.length > 1 ? "those lines" : "that line"}.`,
    new InlineKeyboard().text(`Go on with the other ${good.length}`, `buy:check:${draft.value.id}`),
  );
}

/** `lines 4–9, 12` */
function asRanges(numbers: readonly number[]): string {
  const ranges: { from: number; to: number }[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last && (number === last.to || number === last.to + 1)) last.to = number;
    else ranges.push({ from: number, to: number });
  }
  const words = ranges.map(({ from, to }) => (from === to ? from : `${from}–${to}`));
  return `${numbers.length === 1 ? "line" : "lines"} ${words.join(", ")}`;
}
