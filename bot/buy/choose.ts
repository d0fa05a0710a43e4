import { Composer, InlineKeyboard } from "grammy";
import type { PricedProduct } from "#domain/catalog/price-list";
import { getChoices } from "#domain/chat-orders/choices";
import { draftOrder } from "#domain/chat-orders/draft";
import { getRecentReceivers } from "#domain/orders/recent-receivers";
import { formatCedis } from "#values/money";
import { afa, type Network } from "#values/networks";
import { formatPhone } from "#values/phone";
import type { UserContext } from "../context";
import { html, lines } from "../html";
import { askToConfirm, sayRefusal } from "./draft-message";

declare module "../context" {
  interface Steps {
    buy_receiver: { network: Network; offer: string };
  }
}

/** Buying by buttons: network, package, number. */
export const choosing = new Composer<UserContext>();

/** Telegram takes 100 buttons, and one is Back. */
const maxPackageButtons = 99;

choosing.callbackQuery("buy:networks", (ctx) => askNetwork(ctx));
choosing.callbackQuery(/^buy:network:(\w{1,16})$/, (ctx) => askPackage(ctx, ctx.match[1] ?? ""));

choosing.callbackQuery(/^buy:package:(\w{1,32})(?::(\d{10}))?$/, async (ctx) => {
  const [, packageId, receiver] = ctx.match;
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  const chosen = choices.value
    .filter(isSoldInChat)
    .flatMap(({ network, packages }) => packages.map((item) => ({ ...item, network })))
    .find(({ id }) => id === packageId);
  if (!chosen) return askNetwork(ctx, "That bundle is no longer on sale.");
  const { network, offer, pricePesewas } = chosen;
  if (receiver) {
    if (ctx.conversation) await ctx.expect(null);
    return askToConfirm(ctx, await draftOrder(ctx.shop, ctx.user, [{ network, offer, receiver }]));
  }
  const [recent] = await Promise.all([
    getRecentReceivers(ctx.shop, ctx.user, network),
    ctx.expect({ step: "buy_receiver", network, offer }),
  ]);
  const buttons = recent.map((phone) =>
    InlineKeyboard.text(formatPhone(phone), `buy:package:${packageId}:${phone}`),
  );
  return ctx.show(
    lines(
      html`<b>${network} ${offer}</b> · ${formatCedis(pricePesewas)}`,
      `Type the receiver's number${recent.length > 0 ? ", or tap a recent one" : ""}.`,
    ),
    InlineKeyboard.from([buttons]).toFlowed(2).row().text("‹ Back", `buy:network:${network}`),
  );
});

export async function askNetwork(ctx: UserContext, why?: string): Promise<void> {
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  const onSale = choices.value.filter(isOnSale);
  if (onSale.length === 0) return ctx.show(html`Nothing is on sale just now. Please try again later.`);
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

/** With a receiver, the package is the last thing to choose. */
export async function askPackage(ctx: UserContext, network: string, receiver?: string): Promise<void> {
  const choices = await getChoices(ctx.shop, ctx.user);
  if (!choices.ok) return sayRefusal(ctx, choices);
  const product = choices.value.filter(isSoldInChat).find((item) => item.network === network);
  if (!product) return askNetwork(ctx, "That network is not on sale just now.");
  if (ctx.conversation) await ctx.expect(null);
  const buttons = product.packages
    .slice(0, maxPackageButtons)
    .map(({ id, offer, pricePesewas }) =>
      InlineKeyboard.text(
        `${offer} · ${formatCedis(pricePesewas)}`,
        `buy:package:${id}${receiver ? `:${receiver}` : ""}`,
      ),
    );
  return ctx.show(
    html`<b>Which ${product.network} bundle${receiver && ` for ${formatPhone(receiver)}`}?</b>`,
    InlineKeyboard.from([buttons]).toFlowed(2).row().text("‹ Back", "buy:networks"),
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
