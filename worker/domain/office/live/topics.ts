import { deliveryTimesNews } from "#domain/fulfilment/delivery-times";
import type { News } from "#domain/kernel";
import { broadcastNews, notificationsReadNews } from "#domain/messaging/notifications";
import { earningsNews } from "#domain/money/earnings";
import { payoutNews } from "#domain/money/payouts";
import { topUpNews } from "#domain/money/top-ups";
import { handlesOrders, isAdmin, userNews, viewsPayments } from "#domain/people/accounts";
import { shopInfoNews } from "#domain/people/shop-settings";
import { productNews } from "#domain/selling/catalog";
import { orderNews } from "#domain/selling/orders";
import { answerNews } from "#domain/selling/problems";
import type { Topic } from "#values/live";
import { adminTopicNews, type Listener } from "./audience";

/** Tables that admins' pages show, and whose writers send no news of their own. */
const tableTopics: [RegExp, Topic][] = [
  [/^concerns$/, "attentionUpdated"],
  [/^announcement/, "announcementsUpdated"],
  [/^momo_/, "momoUpdated"],
  [/^payouts$/, "payoutsUpdated"],
  [/^(payments|payment_events|guest_refunds)$/, "paymentsUpdated"],
  [/^problem/, "problemsUpdated"],
  [/^stores$/, "storesUpdated"],
  [/^batch/, "batchesUpdated"],
  [/^(network_routes|supplier_holds|supplier_outages|package_lists|bundle_charges)$/, "suppliersUpdated"],
];

const staffTopics: readonly Topic[] = [
  "attentionUpdated",
  "problemsUpdated",
  "batchesUpdated",
  "suppliersUpdated",
];

const paymentTopics: readonly Topic[] = ["momoUpdated", "paymentsUpdated"];

export function topicsOfTables(tables: readonly string[]): Topic[] {
  return tableTopics.flatMap(([name, topic]) => (tables.some((table) => name.test(table)) ? [topic] : []));
}

/** What the news makes stale on a listener's page. Only the admin area hears of other people's records. */
export function topicsOf(listener: Listener, news: News[]): Topic[] {
  return news.flatMap((item) => topicsOfItem(listener, item));
}

function topicsOfItem(listener: Listener, news: News): Topic[] {
  const { userId: ownId, subject } = listener;
  const isStaffPage = listener.area === "admin" && handlesOrders(listener);
  const isAdminPage = isStaffPage && isAdmin(listener);
  const isPaymentsPage = isStaffPage && viewsPayments(listener);
  const when = (isStale: boolean, topic: Topic): Topic[] => (isStale ? [topic] : []);
  return [
    ...userNews
      .recordsIn(news)
      .flatMap(({ id }) => [
        ...when(id === ownId, "CurrUserUpdated"),
        ...when(isAdminPage, "userUpdated"),
        ...when(isAdminPage && id === subject, "subjectUpdated"),
      ]),
    ...orderNews.recordsIn(news).flatMap(({ userId, reference, lot, holderKind, isRefunded }) => [
      ...when(isStaffPage || userId === ownId, "ordersUpdated"),
      // A batch's page counts its orders that were forced on, and its refunds after it has let them go.
      ...when(isStaffPage && (holderKind === "batch" || isRefunded), "batchesUpdated"),
      ...when(
        (handlesOrders(listener) || userId === ownId) && (reference === subject || lot === subject),
        "subjectUpdated",
      ),
    ]),
    ...topUpNews
      .recordsIn(news)
      .flatMap(({ userId }) => when(isPaymentsPage || userId === ownId, "rechargeUpdated")),
    ...earningsNews
      .recordsIn(news)
      .flatMap((id) => [
        ...when(id === ownId, "earningsUpdated"),
        ...when(isAdminPage && id === subject, "subjectUpdated"),
      ]),
    // Every other notification comes from a wallet's command, whose news of the user reloads the same layout.
    ...when(
      [answerNews, payoutNews, notificationsReadNews].some((type) => type.recordsIn(news).includes(ownId)) ||
        broadcastNews.recordsIn(news).includes(listener.level),
      "notificationsUpdated",
    ),
    ...when(shopInfoNews.recordsIn(news).length > 0, "noticeUpdated"),
    ...when(deliveryTimesNews.recordsIn(news).length > 0, "deliveryTimesUpdated"),
    ...when(productNews.recordsIn(news).length > 0, "productsUpdated"),
    ...adminTopicNews
      .recordsIn(news)
      .filter(
        (topic) =>
          isAdminPage ||
          (isStaffPage && staffTopics.includes(topic)) ||
          (isPaymentsPage && paymentTopics.includes(topic)),
      ),
  ];
}
