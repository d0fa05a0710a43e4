import { and, desc, eq, max, ne } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { afa, type Network } from "#values/networks";
import { orders } from "./tables";

/** Only this many of the buyer's newest orders are read, so a busy agent costs what a new one does. */
const windowRows = 100;
const maxReceivers = 6;

/** The numbers that a buyer last sent bundles to, newest first. A rejected order's may be mistyped. */
export async function getRecentReceivers({ db }: Shop, buyer: User, network?: Network): Promise<string[]> {
  const newest = db
    .select({ id: orders.id, receiver: orders.receiver, network: orders.network, status: orders.status })
    .from(orders)
    .where(eq(orders.userId, buyer.id))
    .orderBy(desc(orders.createdAt), desc(orders.id))
    .limit(windowRows)
    .as("newest");
  const found = await db
    .select({ receiver: newest.receiver })
    .from(newest)
    .where(
      and(ne(newest.status, "rejected"), network ? eq(newest.network, network) : ne(newest.network, afa)),
    )
    .groupBy(newest.receiver)
    .orderBy(desc(max(newest.id)))
    .limit(maxReceivers);
  return found.map(({ receiver }) => receiver);
}
