import { Composer } from "grammy";
import { handlesOrders } from "#domain/people/accounts";
import { getSalesToday } from "#domain/selling/sales";
import { formatDate } from "#values/dates";
import { formatCedis } from "#values/money";
import type { UserContext } from "../context";
import { html, lines } from "../html";
import { agentsOnly } from "./agents-only";
import { earningsCommand } from "./earnings";
import { describeFigures, salesLink } from "./sales-digest";
import { storeCommand } from "./store";

/** `/store`, `/earnings` and an agent's own `/today`. None of them moves money. */
export const agentCommands = new Composer<UserContext>(storeCommand, earningsCommand);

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
