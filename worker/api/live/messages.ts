import type { News } from "#domain/kernel/news";
import { type Listener, maySee } from "#domain/office/live/audience";
import { handlesOrders, isAdmin } from "#domain/people/accounts/permissions";
import { priceProduct } from "#domain/selling/catalog/price-list";
import { showOrder } from "#domain/selling/orders/shown-order";
import { type LiveEvent, type LiveMessage, maxMessagesAtOnce } from "#values/live";
import { toExtraJson } from "../json/extra";
import { toOrderJson } from "../json/order";
import { toFullProductJson, toProductJson } from "../json/product";
import { toTopUpJson } from "../json/top-up";
import { toUserJson } from "../json/user";

/** Turns changed records into socket messages in the API's JSON, with only what this listener may see. */
export function toMessages(listener: Listener, news: News[]): LiveMessage[] {
  return news.flatMap((item) => messagesOf(listener, item));
}

function messagesOf(listener: Listener, { kind, records }: News): LiveMessage[] {
  const isVisible = ({ userId }: { userId: string }): boolean => maySee(listener, userId);
  switch (kind) {
    case "users":
      return [
        ...cappedMessages(
          "CurrUserUpdated",
          records.filter(({ id }) => id === listener.userId),
          toUserJson,
        ),
        ...cappedMessages("userUpdated", isAdmin(listener) ? records : [], toUserJson),
      ];
    case "orders":
      return cappedMessages(
        "ordersUpdated",
        handlesOrders(listener) ? records : records.filter(isVisible),
        (order) => toOrderJson(isVisible(order) ? order : showOrder(listener, order)),
      );
    case "topUps":
      return cappedMessages("rechargeUpdated", records.filter(isVisible), toTopUpJson);
    case "shopInfo":
      return cappedMessages("noticeUpdated", records, toExtraJson);
    case "products":
      return cappedMessages("productsUpdated", records, (product) =>
        isAdmin(listener) ? toFullProductJson(product) : toProductJson(priceProduct(listener.level, product)),
      );
    case "adminTopics":
      return [];
  }
}

/** One message for each record, up to the limit. The last message then says how many were left out. */
function cappedMessages<Item>(
  event: LiveEvent,
  records: Item[],
  toJson: (record: Item) => unknown,
): LiveMessage[] {
  const omitted = records.length - maxMessagesAtOnce;
  return records.slice(0, maxMessagesAtOnce).map((record, index) => ({
    event,
    data: toJson(record),
    ...(omitted > 0 && index === maxMessagesAtOnce - 1 ? { omitted } : {}),
  }));
}
