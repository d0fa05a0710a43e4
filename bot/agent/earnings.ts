import { Composer, InlineKeyboard } from "grammy";
import type { Shop } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import { debtChatJob } from "#domain/messaging/chat-orders";
import { linkedChat } from "#domain/messaging/telegram";
import { getEarnings } from "#domain/money/earnings";
import { isAgentLevel } from "#values/levels";
import { formatCedis } from "#values/money";
import type { UserContext } from "../context";
import { html, lines } from "../html";
import { outgoing, send } from "../send";
import { agentsOnly } from "./agents-only";

export const earningsCommand = new Composer<UserContext>();

earningsCommand.command("earnings", async (ctx) => {
  const { pendingPesewas, availablePesewas, debtPesewas, isFrozen } = await getEarnings(ctx.shop, ctx.user);
  // A former agent keeps what she earned, and what she owes.
  if (!isAgentLevel(ctx.user.level) && pendingPesewas + availablePesewas + debtPesewas === 0)
    return ctx.say(agentsOnly(ctx.user));
  return ctx.say(
    lines(
      html`<b>Your earnings</b>`,
      html`Available: <b>${formatCedis(availablePesewas)}</b>`,
      `Pending: ${formatCedis(pendingPesewas)}, which waits for delivery or for its hold to end`,
      debtPesewas > 0 && `Debt: ${formatCedis(debtPesewas)}, which your next earnings repay`,
      "",
      isFrozen
        ? "They are frozen while your store is suspended. See /support."
        : "Move them to your wallet, or ask for a payout, on the website.",
    ),
    earningsLink(ctx.shop),
  );
});

/** Tells a linked agent what she owes now. A take-back that her earnings covered shows only in her history. */
export const tellDebt = handle(debtChatJob, async (shop, id) => {
  const [chat, { debtPesewas }] = await Promise.all([linkedChat(shop, { id }), getEarnings(shop, { id })]);
  if (!chat || chat.isBlocked || debtPesewas === 0) return done;
  const text = lines(
    html`<b>Commission taken back</b>`,
    "A sale in your store was refunded or its payment reversed, and your available earnings did not cover its commission.",
    html`You now owe the shop <b>${formatCedis(debtPesewas)}</b>. Your next earnings repay it, and payouts wait until then. Your wallet is not touched.`,
  );
  return send(shop, outgoing(chat.chatId, text, earningsLink(shop)));
});

function earningsLink({ url }: Shop): InlineKeyboard {
  return new InlineKeyboard().url("Open your earnings", `${url}/home/store/earnings`);
}
