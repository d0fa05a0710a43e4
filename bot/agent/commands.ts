import { Composer, InlineKeyboard } from "grammy";
import { getEarnings } from "#domain/money/earnings";
import { handlesOrders } from "#domain/people/accounts";
import { getSalesToday } from "#domain/selling/sales";
import { formatDate } from "#values/dates";
import { isAgentLevel } from "#values/levels";
import { formatCedis } from "#values/money";
import type { UserContext } from "../context";
import { html, lines } from "../html";
import { agentsOnly } from "./agents-only";
import { describeFigures, salesLink } from "./sales-digest";
import { storeCommand } from "./store";

/** `/store`, `/earnings` and an agent's own `/today`. None of them moves money. */
export const agentCommands = new Composer<UserContext>(storeCommand);

agentCommands.command("earnings", async (ctx) => {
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
    new InlineKeyboard().url("Open your earnings", `${ctx.shop.url}/home/store/earnings`),
  );
});

agentCommands.command("today", async (ctx, next) => {
  if (handlesOrders(ctx.user)) return next();
  const today = await getSalesToday(ctx.shop, ctx.user);
  if (!today.ok) return ctx.say(agentsOnly(ctx.user));
  const { store, wallet, total } = today.value;
  return ctx.say(
    lines(
      html`<b>Your sales today, ${formatDate(ctx.shop.now())}</b>`,
      `In your store: ${describeFigures(store, "commission")}`,
      `From your wallet: ${describeFigures(wallet, "profit")}`,
      html`Profit in all: <b>${formatCedis(total.profitPesewas)}</b>`,
      wallet.count > 0 && "\nWallet profit assumes that you sold at your selling prices.",
    ),
    salesLink(ctx.shop),
  );
});
