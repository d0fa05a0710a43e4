import { InlineKeyboard } from "grammy";
import { done, handle } from "#domain/kernel/outbox";
import { getStorePricesNotification, storePricesChatJob } from "#domain/messaging/chat-orders";
import { formatCedis } from "#values/money";
import { html, lines } from "./html";
import { outgoing, send } from "./send";

/** About one phone screen. The Prices page marks them all. */
const bundlesShown = 10;

export const tellCostRose = handle(storePricesChatJob, async (shop, agentId) => {
  const notification = await getStorePricesNotification(shop, agentId);
  if (!notification) return done;
  const { chatId, bundles } = notification;
  const text = lines(
    html`<b>Your cost has risen past your selling price</b>`,
    ...bundles
      .slice(0, bundlesShown)
      .map(
        ({ name, setPricePesewas, ownPricePesewas }) =>
          `${name}: you set ${formatCedis(setPricePesewas)}, and it now costs you ${formatCedis(ownPricePesewas)}`,
      ),
    bundles.length > bundlesShown && `and ${bundles.length - bundlesShown} more`,
    "",
    "Until you set a new price, each sells at your cost and earns you nothing.",
  );
  return send(
    shop,
    outgoing(chatId, text, new InlineKeyboard().url("Set prices", `${shop.url}/home/store/prices`)),
  );
});
