import type { News, Shop } from "#domain/kernel";
import { showTopUp, topUpNews } from "#domain/money/top-ups";
import { type Listener, maySee } from "#domain/office/live";
import { handlesOrders, isAdmin, userNews, viewsPayments } from "#domain/people/accounts";
import { shopInfoNews } from "#domain/people/shop-settings";
import { type Buyer, priceProduct, productNews } from "#domain/selling/catalog";
import { orderNews, showOrder } from "#domain/selling/orders";
import { type LiveEvent, type LiveMessage, maxMessagesAtOnce } from "#values/live";
import { toExtraJson } from "../json/extra";
import { toOrderJson, toShownOrderJson } from "../json/order";
import { toFullProductJson, toProductJson } from "../json/product";
import { toTopUpJson } from "../json/top-up";
import { toUserJson } from "../json/user";

/** Turns changed records into socket messages in the API's JSON, with only what this listener may see. */
export function toMessages(shop: Shop, listener: Listener & Buyer, news: News[]): LiveMessage[] {
  return news.flatMap((item) => messagesOf(shop, listener, item));
}

function messagesOf(shop: Shop, listener: Listener & Buyer, news: News): LiveMessage[] {
  const isVisible = ({ userId }: { userId: string }): boolean => maySee(listener, userId);
  const users = userNews.recordsIn(news);
  const ownUser = users.filter(({ id }) => id === listener.userId);
  const orders = orderNews.recordsIn(news).filter((order) => handlesOrders(listener) || isVisible(order));
  const topUps = topUpNews.recordsIn(news).filter((topUp) => viewsPayments(listener) || isVisible(topUp));
  return [
    ...cappedMessages("CurrUserUpdated", ownUser, toUserJson),
    ...cappedMessages("userUpdated", isAdmin(listener) ? users : [], toUserJson),
    ...cappedMessages("ordersUpdated", orders, (order) => ({
      ...(isVisible(order) && toOrderJson(order)),
      ...(handlesOrders(listener) && toShownOrderJson(shop, showOrder(listener, order))),
    })),
    ...cappedMessages("rechargeUpdated", topUps, (topUp) =>
      toTopUpJson(showTopUp({ ...listener, id: listener.userId }, topUp)),
    ),
    ...cappedMessages("noticeUpdated", shopInfoNews.recordsIn(news), toExtraJson),
    ...cappedMessages("productsUpdated", productNews.recordsIn(news), (product) =>
      isAdmin(listener)
        ? toFullProductJson(listener, product)
        : toProductJson(priceProduct(listener, product)),
    ),
  ];
}

/** One message for each record, up to the limit. The last message then says how many were left out. */
function cappedMessages<Item>(
  event: LiveEvent,
  records: readonly Item[],
  toJson: (record: Item) => unknown,
): LiveMessage[] {
  const omitted = records.length - maxMessagesAtOnce;
  return records.slice(0, maxMessagesAtOnce).map((record, index) => ({
    event,
    data: toJson(record),
    ...(omitted > 0 && index === maxMessagesAtOnce - 1 ? { omitted } : {}),
  }));
}
