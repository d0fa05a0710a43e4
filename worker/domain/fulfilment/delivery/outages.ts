import { and, eq, gt, gte, lt, or, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import type { Network } from "#values/networks";
import type { AttemptContext, AttemptState } from "./attempt";
import { networkRoutes } from "./tables";

/** A few refusals of one buyer's orders are more likely bad numbers than an outage. */
export const buyersBeforePause = 5;
/** Too many in a row to be bad numbers, even from one buyer. One agent may place nearly every order. */
const ordersBeforePause = 20;

const refusedOrders = sql`json_array_length(${networkRoutes.refusedBuyers})`;
const refusedBuyers = sql`(select count(distinct value) from json_each(${networkRoutes.refusedBuyers}))`;

/** Records the buyer of each order that the network's supplier refuses, until it next accepts one. */
export function refusalCountWrites(
  { db }: Shop,
  { attempt, order }: AttemptContext,
  state: AttemptState,
): Write[] {
  if (state === attempt.state) return [];
  const route = and(eq(networkRoutes.network, order.network), eq(networkRoutes.supplier, attempt.supplier));
  if (state === "refused" || state === "failed") {
    const withThis = sql`json_insert(${networkRoutes.refusedBuyers}, '$[#]', ${order.userId})`;
    const hasRoom = and(route, lt(refusedOrders, ordersBeforePause));
    return [db.update(networkRoutes).set({ refusedBuyers: withThis }).where(hasRoom)];
  }
  const isWorking = state === "accepted" || state === "delivered";
  // D1 bills for a written row even when its value is unchanged.
  const hasRefusals = and(route, gt(refusedOrders, 0));
  return isWorking ? [db.update(networkRoutes).set({ refusedBuyers: [] }).where(hasRefusals)] : [];
}

export async function pauseIfRefusing(shop: Shop, network: Network, reply: string): Promise<void> {
  const { db } = shop;
  const isRefusing = and(
    eq(networkRoutes.network, network),
    eq(networkRoutes.isPaused, false),
    or(gte(refusedBuyers, buyersBeforePause), gte(refusedOrders, ordersBeforePause)),
  );
  const found = await db.select().from(networkRoutes).where(isRefusing);
  if (!found[0]) return;
  const detail = `${found[0].refusedBuyers.length} ${network} orders in a row were refused. The last reply: ${reply}`;
  await commit(db, [
    db.update(networkRoutes).set({ isPaused: true }).where(eq(networkRoutes.network, network)),
    ...incidentWrites(shop, [{ kind: "network_paused", subject: network, detail }]),
  ]);
}
