import { and, eq, gte, sql } from "drizzle-orm";
import type { Network } from "#values/networks";
import { raise } from "../concerns/concern";
import { commit, read, type Write } from "../core/batch";
import type { Shop } from "../core/shop";
import type { AttemptState, Standing } from "./attempt";
import { networkRoutes } from "./tables";

/** Buyers are counted and not orders, since one buyer's list can hold any number of bad numbers. */
export const buyersBeforePause = 5;

/** Keeps the buyers whom the network's own supplier has turned down since it last took an order. */
export function countRefusals({ db }: Shop, { attempt, order }: Standing, state: AttemptState): Write[] {
  if (state === attempt.state) return [];
  const route = and(eq(networkRoutes.network, order.network), eq(networkRoutes.supplier, attempt.supplier));
  if (state === "refused" || state === "failed") {
    const known = networkRoutes.refusedBuyers;
    const isNew = sql`${order.userId} not in (select value from json_each(${known}))`;
    const refusedBuyers = sql`json_insert(${known}, '$[#]', ${order.userId})`;
    return [db.update(networkRoutes).set({ refusedBuyers }).where(and(route, isNew))];
  }
  const isWorking = state === "accepted" || state === "delivered";
  // D1 bills a row that is set to what it already holds.
  const hasRefusals = and(route, sql`json_array_length(${networkRoutes.refusedBuyers}) > 0`);
  return isWorking ? [db.update(networkRoutes).set({ refusedBuyers: [] }).where(hasRefusals)] : [];
}

export async function pauseIfRefusing(shop: Shop, network: Network, reply: string): Promise<void> {
  const { db } = shop;
  const isRefusing = and(
    eq(networkRoutes.network, network),
    eq(networkRoutes.isPaused, false),
    gte(sql`json_array_length(${networkRoutes.refusedBuyers})`, buyersBeforePause),
  );
  const { found } = await read(db, { found: db.select().from(networkRoutes).where(isRefusing) });
  if (found.length === 0) return;
  const detail = `The ${network} orders of ${buyersBeforePause} buyers in a row were refused. The last reply: ${reply}`;
  await commit(db, [
    db.update(networkRoutes).set({ isPaused: true }).where(eq(networkRoutes.network, network)),
    ...raise(shop, [{ cause: "network_paused", subject: network, detail }]),
  ]);
}
