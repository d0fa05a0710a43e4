import { and, desc, type SQL, sql } from "drizzle-orm";
import { type RouteState, sentAtOfOrder } from "#domain/fulfilment/delivery";
import { wasNewNumber } from "#domain/fulfilment/number-check";
import { among, type Read, type Shop } from "#domain/kernel";
import { orders, payerOfOrder } from "#domain/selling/orders";
import { dayMs, minuteMs } from "#values/dates";
import type { Network } from "#values/networks";
import type { Sample } from "./estimate";

/** Long enough to hold a few AFA registrations that took days each. */
const windowMs = 30 * dayMs;
/** The newest lots are all taken. The rest are spread out, and reach back some eight hours in the busiest shop. */
const newestLots = 8;
const maxLots = 24;

/** The first order of some recent lots, newest first. It reads no more rows in a busy shop than in a quiet one. */
export function samplesOf({ db, now }: Shop, { network, working }: RouteState): Read<Sample[]> {
  const saysSomething = sql`${orders.status} != 'rejected' and not ${orders.isRefunded}
    and not ${orders.isRedelivering} and ${orders.holderKind} is not 'restore' and not (${wasNewNumber})`;
  // Orders that are stuck at a supplier which is being passed over say nothing about its backup.
  const isStranded = sql`${orders.status} != 'completed' and ${orders.supplier} is not null
    and not ${among(orders.supplier, working)}`;
  return db
    .select({
      buyerId: payerOfOrder.as("buyer"),
      receiver: orders.receiver,
      placedAt: orders.createdAt,
      sentAt: sentAtOfOrder,
      deliveredAt: sql<number | null>`iif(${orders.status} = 'completed', ${orders.actedAt}, null)`,
    })
    .from(orders)
    .where(
      and(
        sql`${orders.id} in (${sampledIds(network, now())})`,
        sql`+(${saysSomething} and not (${isStranded}))`,
      ),
    )
    .orderBy(desc(orders.id));
}

/**
 * Hops back along the network's index. A lot's orders share one creation time, so a hop passes a whole list.
 * After the newest lots, each hop skips half of the span covered so far, and at least a minute.
 */
function sampledIds(network: Network, now: number): SQL {
  const ofNetwork = sql`orders as one indexed by orders_by_network where one.network = ${network}`;
  const latestBefore = (at: SQL): SQL => sql`(select one.created_at from ${ofNetwork}
    and one.created_at < ${at} and one.created_at > ${now - windowMs} order by one.created_at desc limit 1)`;
  const skipped = sql`iif(place < ${newestLots}, 0, max(${minuteMs}, (newest - at) / 2))`;
  return sql`with recursive hops(newest, at, place) as (
      select at, at, 1 from (select ${latestBefore(sql`${now + 1}`)} as at)
      union all
      select newest, ${latestBefore(sql`at - ${skipped}`)}, place + 1 from hops where at is not null and place < ${maxLots})
    select (select one.id from ${ofNetwork} and one.created_at = at order by one.id limit 1) from hops`;
}
