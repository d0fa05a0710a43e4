import { isAdmin } from "#domain/accounts/permissions";
import { priceProduct } from "#domain/catalog/price-list";
import type { News } from "#domain/core/news";
import { type Listener, mayHear } from "#domain/live/audience";
import type { LiveEvent, LiveMessage } from "#values/live";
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
  const as = (event: LiveEvent, list: unknown[]): LiveMessage[] => list.map((data) => ({ event, data }));
  const isAudible = ({ userId }: { userId: string }): boolean => mayHear(listener, userId);
  switch (kind) {
    case "users":
      return [
        ...as("CurrUserUpdated", records.filter(({ id }) => id === listener.userId).map(toUserJson)),
        ...as("userUpdated", isAdmin(listener) ? records.map(toUserJson) : []),
      ];
    case "orders":
      return as("ordersUpdated", records.filter(isAudible).map(toOrderJson));
    case "topUps":
      return as("rechargeUpdated", records.filter(isAudible).map(toTopUpJson));
    case "shopInfo":
      return as("noticeUpdated", records.map(toExtraJson));
    case "products":
      return as(
        "productsUpdated",
        records.map((product) =>
          isAdmin(listener)
            ? toFullProductJson(product)
            : toProductJson(priceProduct(listener.level, product)),
        ),
      );
  }
}
