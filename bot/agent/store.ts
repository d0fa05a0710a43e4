import { Composer, InlineKeyboard } from "grammy";
import { isDigestOn, switchDigest } from "#domain/messaging/sales-digests";
import { takesCards } from "#domain/selling/checkout";
import { getSalesToday } from "#domain/selling/sales";
import { getOwnStore, type OwnStore, type StoreStatus } from "#domain/selling/stores";
import { sellingListText } from "#values/share-text";
import type { UserContext } from "../context";
import { showMenu } from "../help";
import { html, inMessages, lines } from "../html";
import { agentsOnly } from "./agents-only";
import { describeFigures } from "./sales-digest";

export const storeCommand = new Composer<UserContext>();

const statusTexts: Record<StoreStatus, string> = {
  open: "It is open.",
  closed: "You have closed it. Open it again on the website.",
  suspended: "The shop has suspended it, so it sells nothing. See /support.",
  agent_inactive: "It sells nothing while you are not an agent.",
  switched_off: "The shop has switched all stores off for now.",
};

const cannotBePaid = "The shop cannot take guests' payments for now, so your link will not take orders.";

storeCommand.command("store", async (ctx) => {
  // An agent who was promoted after she linked her chat still has a Customer's menu.
  const [own] = await Promise.all([showStore(ctx), showMenu(ctx, ctx.user)]);
  if (!own?.store) return;
  const rows = sellingListText(own, takesCards(ctx.shop)).split("\n");
  for (const message of inMessages(rows.map((row) => html`${row}`))) await ctx.say(message);
});

// A button says which way it turns, so that a double tap does not turn it back.
storeCommand.callbackQuery(/^sales:(on|off)$/, async (ctx) => {
  await switchDigest(ctx.shop, ctx.user, ctx.match[1] === "on");
  await showStore(ctx);
});

/** Gives what it showed, or nothing if the user is not an agent. */
async function showStore(ctx: UserContext): Promise<OwnStore | undefined> {
  const { shop, user } = ctx;
  const [own, today, isOn] = await Promise.all([
    getOwnStore(shop, user),
    getSalesToday(shop, user),
    isDigestOn(shop, user),
  ]);
  if (!own.ok || !today.ok) return void (await ctx.show(agentsOnly(user)));
  const { store, allowsStores } = own.value;
  const page = `${shop.url}/home/store`;
  if (store) {
    const text = lines(
      html`<b>${store.name}</b>`,
      store.url,
      store.status === "open" && !takesCards(shop) ? cannotBePaid : statusTexts[store.status],
      `Today: ${describeFigures(today.value.store, "commission")}.`,
      `You ${isOn ? "get a" : "get no"} message here when it sells.`,
      "",
      "The price list below is for your customers. It shows none of your costs, so you can forward it.",
    );
    const keyboard = new InlineKeyboard().url("Edit your store", page).row();
    await ctx.show(
      text,
      keyboard.text(`Turn sale messages ${isOn ? "off" : "on"}`, `sales:${isOn ? "off" : "on"}`),
    );
  } else if (allowsStores) {
    await ctx.show(
      "You have no store yet. Open one in a minute: choose its name and your prices, and share its link. Your customers pay by mobile money, and you earn what they pay above your own price.",
      new InlineKeyboard().url("Open your store", page),
    );
  } else await ctx.show(statusTexts.switched_off);
  return own.value;
}
