import { Composer } from "grammy";
import type { User } from "#domain/people/accounts";
import { audienceOf, commands, helpFor, menuFor } from "./commands";
import type { BotContext } from "./context";
import { type Html, html, lines } from "./html";

/** Answers whatever no other conversation took, so it comes last. */
export const help = new Composer<BotContext>();

help.command(["start", "help"], async (ctx) => {
  const { user } = ctx;
  const text = user
    ? lines(html`This chat is linked to <b>${user.username}</b>.`, "", helpFor(audienceOf(user)))
    : lines("Welcome! This bot is for buying data bundles.", "", howToLink(ctx), "", helpFor("anyone"));
  await Promise.all([ctx.say(text), showMenu(ctx, user)]);
});

help.on("callback_query", (ctx) =>
  ctx.say(ctx.user ? html`That button no longer works. Send /help to start again.` : notLinked(ctx)),
);

help.on("message:text", (ctx) => {
  if (!ctx.user) return ctx.say(notLinked(ctx));
  const isForAdmins = commands.some((row) => row.audience === "admins" && ctx.hasCommand(row.command));
  return ctx.say(
    html`${isForAdmins ? "Only an admin can do this." : "I did not understand that."} Send /help to see what you can do.`,
  );
});

help.on("message", (ctx) =>
  ctx.say(html`I can only read text and order files here. Send /help to see what you can do.`),
);

export function howToLink({ shop }: BotContext): Html {
  const profile = `${shop.url}/home/user-details`;
  return html`To link your account, sign in at ${shop.url}, open <a href="${profile}">your profile</a> and tap <b>Link Telegram</b>. Never type your password in this chat.`;
}

/** Gives an admin's or an agent's chat its own menu. It is a convenience, so errors are ignored. */
export async function showMenu({ api, chatId }: BotContext, user: User | null): Promise<void> {
  const options = { scope: { type: "chat", chat_id: chatId } } as const;
  const audience = audienceOf(user);
  const change =
    audience === "admins" || audience === "agents"
      ? api.setMyCommands(menuFor(audience), options)
      : api.deleteMyCommands(options);
  await change.catch(() => undefined);
}

function notLinked(ctx: BotContext): Html {
  return lines("This chat is not linked to an account.", "", howToLink(ctx), "", helpFor("anyone"));
}
