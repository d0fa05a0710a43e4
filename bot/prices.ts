import { Composer } from "grammy";
import { getPriceList, type PricedProduct } from "#domain/selling/catalog";
import { formatCedis } from "#values/money";
import { findNetwork } from "#values/networks";
import { audienceOf } from "./commands";
import type { BotContext } from "./context";
import { type Html, html, inMessages } from "./html";

/** Open to anyone. Someone who is not linked sees a Customer's prices. */
export const prices = new Composer<BotContext>();

prices.command("prices", async (ctx) => {
  const wanted = findNetwork(ctx.match);
  const products = (await getPriceList(ctx.shop, ctx.user)).filter(
    ({ network, packages }) => packages.length > 0 && (!wanted || network === wanted),
  );
  if (products.length === 0) return ctx.say(html`Nothing is on sale just now. Please try again later.`);
  const title =
    audienceOf(ctx.user) === "agents"
      ? html`<b>Your prices</b>\nThis is what you pay, so keep it to yourself. For a list to send to your customers, use /store.`
      : html`<b>${ctx.user ? "Your prices" : "Prices"}</b>`;
  for (const message of inMessages([title, ...products.flatMap(priceRows)])) await ctx.say(message);
});

function priceRows({ network, status, packages }: PricedProduct): Html[] {
  const heading = html`\n<b>${network}</b>`;
  if (status === "out of stock") return [html`${heading}: out of stock`];
  return [
    heading,
    ...packages.map(({ offer, pricePesewas }) => html`${offer} · ${formatCedis(pricePesewas)}`),
  ];
}
