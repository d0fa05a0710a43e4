import type { News } from "#domain/kernel/news";
import { type Listener, mayHear } from "#domain/office/live/audience";
import { handlesOrders, isAdmin } from "#domain/people/accounts/permissions";
import { priceProduct } from "#domain/selling/catalog/price-list";
import { showOrder } from "#domain/selling/orders/shown-order";
import { type LiveEvent, type LiveMessage, maxMessagesAtOnce } from "#values/live";
import { toExtraJson } from "../json/extra";
import { toOrderJson } from "../json/order";
import { toFullProductJson, toProductJson } from "../json/product";
import { toTopUpJson } from "../json/top-up";
import { toUserJson } from "../json/user";

/** The news as socket messages in the API's own shapes, with only what this listener may see. */
export function narrate(listener: Listener, news: News[]): LiveMessage[] {
  return news.flatMap((item) => messagesOf(listener, item));
}

function messagesOf(listener: Listener, { kind, records }: News): LiveMessage[] {
  const isAudible = ({ userId }: { userId: string }): boolean => mayHear(listener, userId);
  switch (kind) {
    case "users":
      return [
        ...as(
          "CurrUserUpdated",
          records.filter(({ id }) => id === listener.userId),
          toUserJson,
        ),
        ...as("userUpdated", isAdmin(listener) ? records : [], toUserJson),
      ];
    case "orders":
      return as("ordersUpdated", handlesOrders(listener) ? records : records.filter(isAudible), (order) =>
        toOrderJson(isAudible(order) ? order : showOrder(listener, order)),
      );
    case "topUps":
      return as("rechargeUpdated", records.filter(isAudible), toTopUpJson);
    case "shopInfo":
      return as("noticeUpdated", records, toExtraJson);
    case "products":
      return as("productsUpdated", records, (product) =>
        isAdmin(listener) ? toFullProductJson(product) : toProductJson(priceProduct(listener.level, product)),
      );
    case "adminTopics":
      return [];
  }
}

/** One message a record, up to the cap. The last then says how many were left out. */
function as<Item>(event: LiveEvent, records: Item[], toJson: (record: Item) => unknown): LiveMessage[] {
  const omitted = records.length - maxMessagesAtOnce;
  return records.slice(0, maxMessagesAtOnce).map((record, place) => ({
    event,
    data: toJson(record),
    ...(omitted > 0 && place === maxMessagesAtOnce - 1 ? { omitted } : {}),
  }));
}
