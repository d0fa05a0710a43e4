import { InlineKeyboard } from "grammy";
import type { Document } from "grammy/types";
import { readChatOrders } from "#domain/messaging/chat-orders";
import { listTooLarge, maxListBytes, type ParsedRow } from "#domain/selling/order-lists";
import { plural } from "#values/text";
import type { UserContext } from "../context";
import { html, lines } from "../html";
import { botPort } from "../send";
import { draftAndAsk, draftFor, remarksOf, sayRefusal, showWithButtons } from "./draft-message";
import { problemMessages } from "./problem-rows";

export async function takeFile(ctx: UserContext, file: Document): Promise<void> {
  if ((file.file_size ?? 0) > maxListBytes) return sayRefusal(ctx, listTooLarge);
  const bytes = await botPort.of(ctx.shop)?.download(file.file_id, maxListBytes);
  if (bytes === "too large") return sayRefusal(ctx, listTooLarge);
  if (!bytes) return ctx.say(html`I could not fetch that file from Telegram. Please send it again.`);
  const list = await readChatOrders(ctx.shop, bytes, ctx.message?.caption);
  if (!list.ok) return sayRefusal(ctx, list);
  const { rows, leftOut } = list.value;
  if (rows.length > 0) return takeList(ctx, rows, leftOut);
  return ctx.say(
    lines("I found no order in that file. Each row needs a phone number and a size.", remarksOf(leftOut)),
  );
}

/** A clean list goes straight to its Confirm. Lines with problems are left out only when the buyer says so. */
export async function takeList(ctx: UserContext, rows: ParsedRow[], remarks: string[]): Promise<void> {
  const problems = rows.filter(({ problem }) => problem);
  const good = rows.flatMap(({ line, network, offer, receiver, problem, customer }) =>
    !problem && network && offer && receiver ? { line, network, offer, receiver, customer } : [],
  );
  if (problems.length === 0) return draftAndAsk(ctx, good, remarks);

  if (ctx.conversation) await ctx.expect(null);
  for (const message of problemMessages(problems)) await ctx.say(message);
  const advice = lines(
    "Nothing was bought. To buy a line above, send it again with only its number, network and size.",
    remarksOf(remarks),
  );
  if (good.length === 0) return ctx.say(advice);
  const leftOut = `Left out: the ${plural(problems.length, "line")} named above.`;
  const draft = await draftFor(ctx, good, [leftOut, ...remarks]);
  if (!draft) return;
  if (!draft.ok) return sayRefusal(ctx, draft);
  const goOn = new InlineKeyboard().text(
    `Go on with the other ${good.length}`,
    `buy:check:${draft.value.id}`,
  );
  return showWithButtons(ctx, draft.value, advice, goOn);
}
