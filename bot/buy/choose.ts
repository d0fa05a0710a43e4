import { Composer, InlineKeyboard } from "grammy";
import { type Choice, getChoices, readChoice } from "#domain/messaging/chat-orders";
import type { PricedPackage, PricedProduct } from "#domain/selling/catalog";
import { getRecentReceivers } from "#domain/selling/orders";
import { formatCedis } from "#values/money";
import { afa, type Network } from "#values/networks";
import { formatPhone, parsePhone } from "#values/phone";
import type { UserContext } from "../context";
import { authorOf } from "../forwarded";
import { html, lines } from "../html";
import { draftAndAsk, sayRefusal } from "./draft-message";

/** Buying one question at a time: network, package, number. Each answer may be tapped or typed. */
export const choosing = new Composer<UserContext>();

/** Telegram allows 100 buttons, and one is Back. */
const maxPackageButtons = 99;

choosing.callbackQuery("buy:networks", (ctx) => askNetwork(ctx));
choosing.callbackQuery(/^buy:network:(\w{1,16})$/, (ctx) => askPackage(ctx, ctx.match[1] ?? ""));

choosing.callbackQuery(/^buy:package:(\w{1,32})(?::(\d{10}))?$/, async (ctx) => {
  const [, packageId, receiver] = ctx.match;
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  for (const { network, packages } of choices.value.filter(isSoldInChat)) {
    const chosen = packages.find(({ id }) => id === packageId);
    if (chosen) return takePackage(ctx, network, chosen, receiver);
  }
  return askNetwork(ctx, "That bundle is no longer on sale.");
});

choosing.on("message:text", (ctx, next) => {
  const { conversation: question, message } = ctx;
  if (message.text.startsWith("/")) return next();
  const phone = parsePhone(message.text);
  if (question?.step === "buy_receiver") {
    if (!phone.ok) return ctx.say(html`${phone.message} Type the number again, or /cancel.`);
    return draftAndAsk(ctx, [{ network: question.network, offer: question.offer, receiver: phone.value }]);
  }
  if (question?.step !== "buy_network" && question?.step !== "buy_package") return next();
  const known = question.step === "buy_package" ? question : undefined;
  // A size forwarded from one customer must not be applied to another customer's number.
  const author = authorOf(message);
  if (author && known?.author && author !== known.author) return next();
  if (phone.ok && known && !known.receiver) return askPackage(ctx, known.network, phone.value);
  const choice = readChoice(message.text);
  if (!choice || choice.network === afa) return next();
  const network = choice.network ?? known?.network;
  if (!network) return askNetwork(ctx, "Tap a network first, or type its name.");
  return askPackage(ctx, network, known?.receiver, choice);
});

export async function askNetwork(ctx: UserContext, why?: string): Promise<void> {
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  const onSale = choices.value.filter(isOnSale);
  if (onSale.length === 0) return ctx.show(html`Nothing is on sale just now. Please try again later.`);
  await ctx.expect({ step: "buy_network" });
  const buttons = onSale.map(({ network }) =>
    network === afa ? afaButton(ctx) : InlineKeyboard.text(network, `buy:network:${network}`),
  );
  return ctx.show(
    lines(
      why,
      html`<b>Which network?</b>`,
      html`Or type the whole order, such as <code>0240000011 5gb</code>.`,
    ),
    InlineKeyboard.from([buttons]).toFlowed(2),
  );
}

/** Asks which package to buy, unless `typed` matches just one. With a receiver, it is the last question. */
export async function askPackage(
  ctx: UserContext,
  network: string,
  receiver?: string,
  typed?: Choice,
): Promise<void> {
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  const product = choices.value.filter(isSoldInChat).find((item) => item.network === network);
  if (!product) return askNetwork(ctx, "That network is not on sale just now.");
  const named = typed?.among(product.packages) ?? [];
  if (named[0] && named.length === 1) return takePackage(ctx, product.network, named[0], receiver);

  await ctx.expect({
    step: "buy_package",
    network: product.network,
    receiver,
    author: authorOf(ctx.message),
  });
  const buttons = (named.length > 0 ? named : product.packages)
    .slice(0, maxPackageButtons)
    .map(({ id, offer, pricePesewas }) =>
      InlineKeyboard.text(
        `${offer} · ${formatCedis(pricePesewas)}`,
        `buy:package:${id}${receiver ? `:${receiver}` : ""}`,
      ),
    );
  return ctx.show(
    lines(
      typed && retryReason(typed, network, named.length),
      html`<b>Which ${product.network} bundle${receiver && ` for ${formatPhone(receiver)}`}?</b>`,
      "Tap one, or type its size.",
    ),
    InlineKeyboard.from([buttons]).toFlowed(2).row().text("‹ Back", "buy:networks"),
  );
}

function retryReason(
  { problem, hasSize, network: named }: Choice,
  network: string,
  matches: number,
): string | false {
  if (problem) return problem;
  if (matches > 1) return "More than one bundle has that size.";
  if (hasSize) return `${network} has no bundle of that size on sale.`;
  return !named && "I found no size in that. Send /cancel to stop.";
}

async function takePackage(
  ctx: UserContext,
  network: Network,
  { id, offer, pricePesewas }: PricedPackage,
  receiver: string | undefined,
): Promise<void> {
  if (receiver) return draftAndAsk(ctx, [{ network, offer, receiver }]);
  const [recent] = await Promise.all([
    getRecentReceivers(ctx.shop, ctx.user, network),
    ctx.expect({ step: "buy_receiver", network, offer }),
  ]);
  const buttons = recent.map((phone) =>
    InlineKeyboard.text(formatPhone(phone), `buy:package:${id}:${phone}`),
  );
  return ctx.show(
    lines(
      html`<b>${network} ${offer}</b> · ${formatCedis(pricePesewas)}`,
      `Type the receiver's number${recent.length > 0 ? ", or tap a recent one" : ""}.`,
    ),
    InlineKeyboard.from([buttons]).toFlowed(2).row().text("‹ Back", `buy:network:${network}`),
  );
}

export function afaButton(ctx: UserContext): ReturnType<typeof InlineKeyboard.url> {
  return InlineKeyboard.url(afa, `${ctx.shop.url}/home/buy/afa`);
}

function isOnSale({ status, packages }: PricedProduct): boolean {
  return status === "available" && packages.length > 0;
}

function isSoldInChat(product: PricedProduct): boolean {
  return isOnSale(product) && product.network !== afa;
}
