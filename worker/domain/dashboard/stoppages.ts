import { eq } from "drizzle-orm";
import type { Network } from "#values/networks";
import { ok, type Result } from "#values/result";
import { adminsOnly, handlesOrders } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { networkRoutes } from "../delivery/tables";
import { type Closure, closureAt, openingHours } from "../hours/closure";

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
