import { insertRows } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import { dayOf } from "#values/dates";
import type { Order } from "./order";
import { orderTotals } from "./tables";

type Total = typeof orderTotals.$inferSelect;
type Place = Pick<Total, "scope" | "period" | "subject" | "standing">;
type Counted = Pick<
  Order,
  | "userId"
  | "buyerLevel"
  | "network"
  | "offer"
  | "status"
  | "isRefunded"
  | "pricePesewas"
  | "costPesewas"
  | "createdAt"
>;

/** Takes orders out of the report totals as they were, and counts them as they are. */
export function totalWrites(before: readonly Counted[], after: readonly Counted[]): Write[] {
  const changes = new Map<string, Total>();
  const count = (order: Counted, sign: 1 | -1): void => {
    for (const place of placesOf(order)) {
      const key = Object.values(place).join("\n");
      const total = changes.get(key) ?? { ...place, count: 0, pricePesewas: 0, costPesewas: 0 };
      total.count += sign;
      total.pricePesewas += sign * order.pricePesewas;
      total.costPesewas += sign * order.costPesewas;
      changes.set(key, total);
    }
  };
  for (const order of before) count(order, -1);
  for (const order of after) count(order, 1);
  return insertRows(
    orderTotals,
    [...changes.values()].filter((total) => total.count || total.pricePesewas || total.costPesewas),
    `on conflict do update set count = count + excluded.count,
      price_pesewas = price_pesewas + excluded.price_pesewas, cost_pesewas = cost_pesewas + excluded.cost_pesewas`,
  );
}

/** Whether the shop has kept the price of the orders that stand so. */
export function isSold({ standing }: Pick<Total, "standing">): boolean {
  return standing !== "rejected" && standing !== "refunded";
}

function placesOf(order: Counted): Place[] {
  const standing = order.status === "completed" && order.isRefunded ? "refunded" : order.status;
  const period = dayOf(order.createdAt);
  const places: Place[] = [
    { scope: "shop", period: "ever", subject: "", standing },
    { scope: "shop", period, subject: "", standing },
  ];
  if (!isSold({ standing })) return places;
  places.push({ scope: "package", period, subject: `${order.network}/${order.offer}`, standing: "sold" });
  if (order.buyerLevel === "Agent" || order.buyerLevel === "SuperAgent") {
    places.push({ scope: "agent", period, subject: order.userId, standing: "sold" });
  }
  return places;
}
