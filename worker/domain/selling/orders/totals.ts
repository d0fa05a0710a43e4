import { insertRows, type Write } from "#domain/kernel";
import { dayOf, minuteMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { afa } from "#values/networks";
import type { Order } from "./order";
import { orderTotals } from "./tables";

type Total = typeof orderTotals.$inferSelect;
type TotalsKey = Pick<Total, "scope" | "period" | "subject" | "bucket">;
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
> &
  Partial<Pick<Order, "expectedCostPesewas" | "commissionPesewas" | "storeId" | "actedAt">>;

/** A mean hides a few very slow deliveries among quick ones, so those within this time are counted too. */
export const promptMs = 10 * minuteMs;

/** Updates the report totals: subtracts the orders as they were, and adds them as they are now. */
export function totalWrites(before: readonly Counted[], after: readonly Counted[]): Write[] {
  const changes = new Map<string, Total>();
  const count = (order: Counted, sign: 1 | -1): void => {
    for (const totalsKey of totalsKeysOf(order)) {
      const id = Object.values(totalsKey).join("\n");
      const total = changes.get(id) ?? {
        ...totalsKey,
        count: 0,
        pricePesewas: 0,
        costPesewas: 0,
        commissionPesewas: 0,
        timed: 0,
        prompt: 0,
        deliveryMs: 0,
      };
      total.count += sign;
      total.pricePesewas += sign * order.pricePesewas;
      total.costPesewas += sign * order.costPesewas;
      total.commissionPesewas += sign * (order.commissionPesewas ?? 0);
      const waitMs = total.scope === "shop" && total.period !== "ever" ? waitOf(order) : null;
      if (waitMs !== null) {
        total.timed += sign;
        total.prompt += waitMs <= promptMs ? sign : 0;
        total.deliveryMs += sign * waitMs;
      }
      changes.set(id, total);
    }
  };
  for (const order of before) count(order, -1);
  for (const order of after) count(order, 1);
  return insertRows(
    orderTotals,
    [...changes.values()].filter(
      (total) => total.count || total.pricePesewas || total.costPesewas || total.commissionPesewas,
    ),
    `on conflict do update set count = count + excluded.count,
      price_pesewas = price_pesewas + excluded.price_pesewas, cost_pesewas = cost_pesewas + excluded.cost_pesewas,
      commission_pesewas = commission_pesewas + excluded.commission_pesewas, timed = timed + excluded.timed,
      prompt = prompt + excluded.prompt, delivery_ms = delivery_ms + excluded.delivery_ms`,
  );
}

/** Whether the orders in this bucket count as sales, which they do unless they were rejected or refunded. */
export function isSold({ bucket }: Pick<Total, "bucket">): boolean {
  return bucket !== "rejected" && bucket !== "refunded";
}

/** From placing to delivery. Null for an order that is not timed. */
function waitOf({ status, network, actedAt, createdAt }: Counted): number | null {
  return status === "completed" && network !== afa && actedAt ? Math.max(0, actedAt - createdAt) : null;
}

function totalsKeysOf(order: Counted): TotalsKey[] {
  const bucket = order.status === "completed" && order.isRefunded ? "refunded" : order.status;
  const period = dayOf(order.createdAt);
  const keys: TotalsKey[] = [
    { scope: "shop", period: "ever", subject: "", bucket },
    { scope: "shop", period, subject: "", bucket },
  ];
  if (!isSold({ bucket })) {
    const isCharged = typeof order.expectedCostPesewas === "number";
    return isCharged ? [...keys, { scope: "charged", period, subject: "", bucket: "refunded" }] : keys;
  }
  keys.push({ scope: "package", period, subject: `${order.network}/${order.offer}`, bucket: "sold" });
  if (order.userId !== guestAccountId)
    keys.push({ scope: "buyer", period: "ever", subject: order.userId, bucket: "sold" });
  const isAgents = order.buyerLevel === "Agent" || order.buyerLevel === "SuperAgent";
  const agentId = isAgents ? order.userId : order.storeId;
  if (agentId) keys.push({ scope: "agent", period, subject: agentId, bucket: "sold" });
  return keys;
}
