import { Composer } from "grammy";
import { banned } from "#domain/people/accounts";
import { account } from "./account";
import { alerts } from "./admin/alerts";
import { adminCommands } from "./admin/commands";
import { agentCommands } from "./agent/commands";
import { buying } from "./buy/buy";
import { cancelling } from "./cancel";
import type { BotContext, UserContext } from "./context";
import { endQuestionForOrder, normalizeCommands } from "./end-question";
import { help } from "./help";
import { html } from "./html";
import { linking } from "./linking";
import { prices } from "./prices";
import { reportingProblems } from "./problems";
import { support } from "./support";
import { toppingUp } from "./top-up";

/** Every conversation, in the order in which each is offered an update. */
export const conversations = new Composer<BotContext>();

conversations.on("edited_message", (ctx) =>
  ctx.say(html`Editing a message changes nothing here. Please send it again as a new one.`),
);

conversations.use(normalizeCommands, endQuestionForOrder, support);

conversations.filter(
  (ctx) => ctx.user?.status === "Banned",
  (ctx) => ctx.say(banned.message),
);

conversations.use(linking, prices);

const linked = conversations.filter((ctx): ctx is UserContext => ctx.user !== null);

linked.use(alerts, agentCommands, adminCommands, reportingProblems, account, toppingUp, buying);

conversations.use(cancelling, help);
