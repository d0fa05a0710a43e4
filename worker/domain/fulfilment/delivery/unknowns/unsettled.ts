import { and, eq, gt, lte, or, type SQL, sql } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { inFlightMs, isUnknown } from "../attempts/attempt";
import { attempts } from "../tables";

/**
 * Matches the unknown attempts that hold an open order, for `attempts` cross joined to `orders`. That join makes
 * SQLite start from the few unknown attempts. One that only awaits its first reply is left out.
 */
export function isUnsettled({ now }: Shop, supplier?: SupplierName): SQL | undefined {
  return and(
    isUnknown,
    supplier === undefined ? undefined : eq(attempts.supplier, supplier),
    or(gt(attempts.lastReplyNumber, 0), lte(attempts.sentAt, now() - inFlightMs)),
    eq(orders.reference, attempts.orderReference),
    eq(orders.holderId, attempts.reference),
    sql`+${orders.status} in ('pending', 'processing')`,
  );
}
