import { and, inArray, type SQL, sql } from "drizzle-orm";
import { unindexed } from "#domain/kernel";
import { type Network, networks } from "#values/networks";
import { isOpen, type OrderStatus, orderStatuses } from "#values/statuses";
import { type StatusFilter, statusFilters } from "./status-filters";
import { orders } from "./tables";

/** The orders that a supplier has or delivered or, with no name, those that none has. */
export interface SupplierFilter {
  name: string | null;
  /** What an open order must also meet. */
  ifOpen?: SQL | undefined;
}

/** The stored status of the orders that each filter matches. */
const storedStatus: Record<StatusFilter, OrderStatus> = {
  pending: "pending",
  processing: "processing",
  completed: "completed",
  delivered: "completed",
  refunded: "completed",
  rejected: "rejected",
  rejectedByShop: "rejected",
  cancelled: "rejected",
};

/** The filter as a condition that leads to no index. */
export function matchesSupplier({ name, ifOpen }: SupplierFilter): SQL | undefined {
  const hasEnded = sql`${orders.status} in ('completed', 'rejected')`;
  return unindexed(and(sql`${orders.supplier} is ${name}`, ifOpen && sql`(${hasEnded} or ${ifOpen})`));
}

/** The list in parts for `mergePage`, one for each status that it may hold. */
export function supplierParts(
  supplier: SupplierFilter,
  {
    status,
    network,
    dates,
  }: { status?: StatusFilter | undefined; network?: Network | undefined; dates?: SQL | undefined },
): { from: SQL; where: SQL | undefined }[] {
  const byStatus = status && statusFilters[status];
  const byNetwork = inArray(orders.network, network ? [network] : [...networks]);
  // These have small indexes of their own, and so has the work that is still open.
  const isRare = status === "refunded" || (status === "cancelled" && supplier.name === null);
  return (status ? [storedStatus[status]] : orderStatuses).map((stored) => {
    // A literal, because SQLite does not match a bound value to a partial index.
    const isStored = sql`${orders.status} = ${sql.raw(`'${stored}'`)}`;
    if (isRare || isOpen(stored)) {
      const where = and(byStatus ?? isStored, dates, unindexed(byNetwork), matchesSupplier(supplier));
      return { from: sql`${orders}`, where };
    }
    // With every network named, SQLite reads no more than a page of each from the index.
    return {
      from: sql`${orders} indexed by orders_ended_by_supplier`,
      where: and(
        sql`${orders.supplier} is ${supplier.name}`,
        isStored,
        byNetwork,
        dates,
        unindexed(byStatus),
      ),
    };
  });
}
