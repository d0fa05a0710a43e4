import { and, desc, eq, getTableColumns } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import type { Attempt } from "../attempts/attempt";
import { mayResend } from "../attempts/resend-rules";
import { isUnpausedAndFunded } from "../routes/waiting";
import { attempts } from "../tables";
import { isUnsettled } from "../unknowns/unsettled";
import type { Outage } from "./outages";

/** Several times as many as an outage catches. */
const unknownsConsidered = 100;

/**
 * The unknown attempt that is sent again to learn whether an outage is over. It is always the newest that may
 * be, so that the others stay as they are while an admin asks the supplier about them.
 */
export async function findTrialResend(shop: Shop, { supplier, scope }: Outage): Promise<Attempt | undefined> {
  const unknown = await shop.db
    .select({ attempt: getTableColumns(attempts), order: { network: orders.network } })
    .from(attempts)
    .crossJoin(orders)
    .where(and(isUnsettled(shop, supplier), scope === "all" ? undefined : eq(orders.network, scope)))
    // One that is held back by a pause is still found, which keeps the probe going until the pause ends.
    .orderBy(desc(isUnpausedAndFunded(supplier)), desc(attempts.createdAt))
    .limit(unknownsConsidered);
  return unknown.find(({ attempt, order }) => mayResend(shop, attempt, order))?.attempt;
}
