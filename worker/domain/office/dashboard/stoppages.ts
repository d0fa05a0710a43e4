import { eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { type Closure, closureAt, openingHours } from "#domain/selling/hours";
import { networkRoutes } from "#tables/fulfilment/delivery";
import type { Network } from "#values/networks";
import { ok, type Result } from "#values/result";

/** The settings that keep orders from going out at this moment. */
export interface Stoppages {
  closure: Closure | null;
  pausedNetworks: Network[];
}

export async function getStoppages({ db, now }: Shop, admin: User): Promise<Result<Stoppages>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { hours, paused } = await read(db, {
    hours: openingHours.query(db),
    paused: db.select().from(networkRoutes).where(eq(networkRoutes.isPaused, true)),
  });
  return ok({
    closure: closureAt(openingHours.from(hours), now()),
    pausedNetworks: paused.map(({ network }) => network),
  });
}
