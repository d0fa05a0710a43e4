import { and, eq, gte, sql } from "drizzle-orm";
import type { Network } from "#values/networks";
import { raise } from "../concerns/concern";
import { commit, read, type Write } from "../core/batch";
import type { Shop } from "../core/shop";
import type { AttemptState, Standing } from "./attempt";
import { networkRoutes } from "./tables";

/** More than one buyer's mistyped numbers are likely to explain. */
export const refusalsBeforePause = 5;

/** Keeps count of how many orders in a row the network's own supplier has turned down. */
export function countRefusals({ db }: Shop, { attempt, order }: Standing, state: AttemptState): Write[] {
  if (state === attempt.state) return [];
  const route = and(eq(networkRoutes.network, order.network), eq(networkRoutes.supplier, attempt.supplier));
  if (state === "refused" || state === "failed") {
    const refusalsInRow = sql`${networkRoutes.refusalsInRow} + 1`;
    return [db.update(networkRoutes).set({ refusalsInRow }).where(route)];
  }
  const isWorking = state === "accepted" || state === "delivered";
  return isWorking ? [db.update(networkRoutes).set({ refusalsInRow: 0 }).where(route)] : [];
}

export async function pauseIfRefusing(shop: Shop, network: Network, reply: string): Promise<void> {
  const { db } = shop;
  const isRefusing = and(
    eq(networkRoutes.network, network),
    eq(networkRoutes.isPaused, false),
    gte(networkRoutes.refusalsInRow, refusalsBeforePause),
  );
  const { found } = await read(db, { found: db.select().from(networkRoutes).where(isRefusing) });
  if (found.length === 0) return;
  const detail = `${refusalsBeforePause} ${network} orders in a row were refused. The last reply: ${reply}`;
  await commit(db, [
    db.update(networkRoutes).set({ isPaused: true }).where(eq(networkRoutes.network, network)),
    ...raise(shop, [{ cause: "network_paused", subject: network, detail }]),
  ]);
}
