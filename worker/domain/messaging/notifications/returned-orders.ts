import { sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { describeOrder, type OrdersChange } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import { groupBy } from "#values/group-by";
import { isGuests } from "#values/guests";
import { sumOf } from "#values/money";
import { notifications } from "./tables";

/** A supplier fails a list's orders one by one, seconds or minutes apart. */
const joinWithinMs = 30 * minuteMs;

/** Orders that are rejected or refunded together make one notification, which joins a recent unread one. */
export function returnedOrderWrites({ now }: Shop, { steps }: OrdersChange): Write[] {
  const returned = steps.filter(
    ({ kind, order }) => (kind === "rejected" || kind === "refunded") && !isGuests(order),
  );
  const groups = groupBy(returned, ({ order, kind }) => `${kind} ${order.userId}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const { order, change } = first;
    const kind = `orders_${first.kind}`;
    const lot = group.every((step) => step.order.lot === order.lot) ? order.lot : "";
    const reason = group.every((step) => step.change.reason === change.reason) ? change.reason : "";
    const amountPesewas = sumOf(group, (step) => step.order.pricePesewas - step.order.reversedPesewas);
    // The plus keeps SQLite on the index of the user's unread ones.
    const recent = sql`select cause from ${notifications}
      where user_id = ${order.userId} and is_read = 0 and created_at > ${now() - joinWithinMs} and +kind = ${kind}`;
    return sql`insert into ${notifications}
      (user_id, kind, cause, subject, label, lot, count, amount_pesewas, detail, created_at)
      values (${order.userId}, ${kind}, coalesce((${recent}), ${order.reference}), ${order.reference},
        ${describeOrder(order)}, ${lot}, ${group.length}, ${amountPesewas}, ${reason ?? ""}, ${now()})
      on conflict (kind, cause) do update set count = count + excluded.count,
        amount_pesewas = amount_pesewas + excluded.amount_pesewas, lot = iif(lot = excluded.lot, lot, ''),
        detail = iif(detail = excluded.detail, detail, ''), is_read = 0, created_at = excluded.created_at`;
  });
}
