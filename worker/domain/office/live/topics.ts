import type { News } from "#domain/kernel/news";
import { handlesOrders, isAdmin } from "#domain/people/accounts/permissions";
import type { Topic } from "#values/live";
import type { Listener } from "./audience";

/** Tables that admins' pages show, and whose writers send no news of their own. */
const tableTopics: [RegExp, Topic][] = [
  [/^concerns$/, "attentionUpdated"],
  [/^momo_/, "momoUpdated"],
  [/^payment(s|_events)$/, "paymentsUpdated"],
  [/^problem/, "problemsUpdated"],
  [/^batch/, "batchesUpdated"],
  [/^(network_routes|supplier_holds)$/, "suppliersUpdated"],
];

const staffTopics: readonly Topic[] = [
  "attentionUpdated",
  "problemsUpdated",
  "batchesUpdated",
  "suppliersUpdated",
];

export function topicsOfTables(tables: readonly string[]): Topic[] {
  return tableTopics.flatMap(([name, topic]) => (tables.some((table) => name.test(table)) ? [topic] : []));
}

/** What the news makes stale on a listener's page. Only the admin area hears of other people's records. */
export function topicsOf(listener: Listener, news: News[]): Topic[] {
  return news.flatMap((item) => topicsOfItem(listener, item));
}

function topicsOfItem(listener: Listener, { kind, records }: News): Topic[] {
  const { userId: ownId, subject } = listener;
  const isStaffPage = listener.area === "admin" && handlesOrders(listener);
  const isAdminPage = isStaffPage && isAdmin(listener);
  const when = (isStale: boolean, topic: Topic): Topic[] => (isStale ? [topic] : []);
  switch (kind) {
    case "users":
      return records.flatMap(({ id }) => [
        ...when(id === ownId, "CurrUserUpdated"),
        ...when(isAdminPage, "userUpdated"),
        ...when(isAdminPage && id === subject, "subjectUpdated"),
      ]);
    case "orders":
      return records.flatMap(({ userId, reference, lot, holderKind, isRefunded }) => [
        ...when(isStaffPage || userId === ownId, "ordersUpdated"),
        // A batch's page counts its orders that were forced on, and its refunds after it has let them go.
        ...when(isStaffPage && (holderKind === "batch" || isRefunded), "batchesUpdated"),
        ...when(
          (handlesOrders(listener) || userId === ownId) && (reference === subject || lot === subject),
          "subjectUpdated",
        ),
      ]);
    case "topUps":
      return records.flatMap(({ userId }) => when(isAdminPage || userId === ownId, "rechargeUpdated"));
    case "shopInfo":
      return ["noticeUpdated"];
    case "products":
      return ["productsUpdated"];
    case "adminTopics":
      return records.filter((topic) => isAdminPage || (isStaffPage && staffTopics.includes(topic)));
  }
}
