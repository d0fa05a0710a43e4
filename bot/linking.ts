import { Composer, InlineKeyboard } from "grammy";
import { linkChat, linkCodeOwner, unlinkChat } from "#domain/messaging/telegram";
import type { User } from "#domain/people/accounts";
import { formatPhone } from "#values/phone";
import type { BotContext } from "./context";
import { howToLink, showMenu } from "./help";
import { type Html, html, lines, shorten } from "./html";
import { outgoing, sendNow } from "./send";

export const linking = new Composer<BotContext>();

/** Other links to the bot carry a short word, such as `support`. A code that was cut short still counts. */
const looksLikeCode = /^[\w-]{20,}$/;

linking.command("start", async (ctx, next) => {
  const code = ctx.match.trim();
  if (!looksLikeCode.test(code)) return next();
  if (!ctx.user) return link(ctx, code);
  const owner = await linkCodeOwner(ctx.shop, code);
  if (!owner.ok) return ctx.say(html`${owner.message} This chat is still linked to ${account(ctx.user)}.`);
  if (owner.value.id === ctx.user.id) return link(ctx, code);
  // A fraudster could send someone their own link, so that this chat's next top-up goes to their wallet.
  await ctx.say(
    lines(
      html`This chat is linked to ${account(ctx.user)}, but that link is for ${account(owner.value)}.`,
      "",
      "Switch only if that account is yours too. Money that you add here would go to its wallet.",
    ),
    new InlineKeyboard().text("Keep my account", "link:keep").text("Switch", `link:to:${code}`),
  );
});

linking.callbackQuery(/^link:to:([\w-]+)$/, (ctx) => link(ctx, ctx.match[1] ?? ""));
linking.callbackQuery("link:keep", (ctx) => ctx.show(html`Nothing has changed.`));

linking.command("unlink", (ctx) => {
  if (!ctx.user) return ctx.say(html`This chat is not linked to an account.`);
  return ctx.say(
    html`Unlink this chat from ${account(ctx.user)}? Your wallet and orders stay as they are.`,
    new InlineKeyboard().text("Keep it", "link:keep").text("Unlink", `link:end:${ctx.user.id}`),
  );
});

linking.callbackQuery(/^link:end:(\w+)$/, async (ctx) => {
  if (!ctx.user || ctx.user.id !== ctx.match[1])
    return ctx.show(html`This chat is no longer linked to that account.`);
  await unlinkChat(ctx.shop, ctx.user);
  await ctx.expect(null);
  await Promise.all([ctx.show(lines("This chat is now unlinked.", "", howToLink(ctx))), showMenu(ctx, null)]);
});

async function link(ctx: BotContext, code: string): Promise<void> {
  const linked = await linkChat(ctx.shop, code, { chatId: ctx.chatId, name: nameAtTelegram(ctx) });
  if (!linked.ok) return ctx.say(lines(linked.message, !ctx.user && html`\n${howToLink(ctx)}`));
  const { user, formerChatId } = linked.value;
  const welcome = lines(
    html`This chat is now linked to ${account(user)}.`,
    "",
    "If someone sent you that link, the account is theirs: unlink it, and add no money.",
    "",
    "Send /help to see what you can do.",
  );
  const farewell = html`${account(user)} is now linked to another chat, and no longer to this one. If that was not you, change your password at ${ctx.shop.url} now.`;
  await Promise.all([
    ctx.show(welcome, new InlineKeyboard().text("Not my account", `link:end:${user.id}`)),
    formerChatId && sendNow(ctx.shop, outgoing(formerChatId, farewell)),
    showMenu(ctx, user),
  ]);
}

/** Includes the phone number, because a fraudster can choose a username that looks like someone else's. */
function account({ username, phone }: User): Html {
  return html`<b>${username}</b> (${formatPhone(phone)})`;
}

function nameAtTelegram({ from }: BotContext): string {
  const name = shorten([from?.first_name, from?.last_name].filter(Boolean).join(" "), 64);
  return from?.username ? `${name} (@${from.username})` : name;
}
