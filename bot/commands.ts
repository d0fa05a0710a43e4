import { handlesOrders, type User } from "#domain/people/accounts";
import { isAgentLevel } from "#values/levels";
import { type Html, html, lines } from "./html";

export interface BotCommand {
  command: string;
  description: string;
  /** Whose menu and help show it. Each command checks permission itself. */
  audience: "anyone" | "linked" | "agents" | "admins";
}

/** Telegram's command menu and `/help` are both written from this. */
export const commands: readonly BotCommand[] = [
  { command: "buy", description: "Buy a bundle", audience: "linked" },
  { command: "prices", description: "See the prices", audience: "anyone" },
  { command: "balance", description: "See your wallet's balance", audience: "linked" },
  { command: "orders", description: "See your latest orders", audience: "linked" },
  { command: "status", description: "Find an order by reference or number", audience: "linked" },
  { command: "problem", description: "Report a problem with an order", audience: "linked" },
  { command: "topup", description: "Add money to your wallet", audience: "linked" },
  { command: "store", description: "See your store's link and price list", audience: "agents" },
  { command: "earnings", description: "See what your store has earned", audience: "agents" },
  { command: "today", description: "See your sales and profit today", audience: "agents" },
  { command: "today", description: "See today's figures", audience: "admins" },
  { command: "alerts", description: "Choose your alerts", audience: "admins" },
  { command: "support", description: "Write to the shop", audience: "anyone" },
  { command: "paysupport", description: "Get help with a payment", audience: "anyone" },
  { command: "unlink", description: "Unlink this chat from your account", audience: "linked" },
  { command: "cancel", description: "Stop what you were doing", audience: "anyone" },
  { command: "help", description: "See what the bot can do", audience: "anyone" },
];

export function audienceOf(user: User | null): BotCommand["audience"] {
  if (!user) return "anyone";
  if (handlesOrders(user)) return "admins";
  return isAgentLevel(user.level) ? "agents" : "linked";
}

export function menuFor(audience: BotCommand["audience"]): Omit<BotCommand, "audience">[] {
  const shown = audience === "anyone" ? [audience] : ["anyone", "linked", audience];
  return commands
    .filter((row) => shown.includes(row.audience))
    .map(({ command, description }) => ({ command, description }));
}

export function helpFor(audience: BotCommand["audience"]): Html {
  return lines(...menuFor(audience).map(({ command, description }) => html`/${command} – ${description}`));
}
