import { eq, getTableColumns } from "drizzle-orm";
import { type SupplierName, supplierLabel, supplierOf } from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import { closureAt, openingHours } from "#domain/selling/hours";
import { noSuchOrder, orderNamed, orders } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import { type Attempt, attemptsWhere } from "./attempt";
import { describeReport } from "./describe-report";
import { suppliersFor } from "./routing";
import { attemptReplies, attempts } from "./tables";
import { isClearFor, supplierOfOrder } from "./waiting";

export type AttemptDetails = Attempt & {
  supplierLabel: string;
  /** What to search for at the supplier. */
  supplierReference: string;
  canLookUp: boolean;
  /** Oldest first. Staff get each outcome without the supplier's words, which may quote a cost or a balance. */
  replies: (typeof attemptReplies.$inferSelect & { sentence: string })[];
};

export interface DeliveryDetails {
  /** Newest first. */
  attempts: AttemptDetails[];
  /**
   * The supplier that it is sent to automatically while nobody holds it, and whether a pause, a supplier's
   * hold or the opening hours are delaying that.
   */
  queue: { supplierLabel: string; isStopped: boolean; isShopClosed: boolean } | null;
  /** The suppliers that it could be sent to. */
  choices: { name: SupplierName; label: string }[];
}

export async function getDeliveryDetails(
  shop: Shop,
  admin: User,
  name: string,
): Promise<Result<DeliveryDetails>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const where = orderNamed(name);
  const { found, tried, replies, hours } = await read(db, {
    hours: openingHours.query(db),
    found: db
      .select({
        network: orders.network,
        supplier: supplierOfOrder(shop).as("bound_for"),
        isClear: isClearFor(supplierOfOrder(shop)).mapWith(Boolean).as("is_clear"),
      })
      .from(orders)
      .where(where),
    tried: attemptsWhere(db, where),
    replies: db
      .select(getTableColumns(attemptReplies))
      .from(orders)
      .innerJoin(attempts, eq(attempts.orderReference, orders.reference))
      .innerJoin(attemptReplies, eq(attemptReplies.attemptReference, attempts.reference))
      .where(where)
      .orderBy(attemptReplies.number),
  });
  if (!found[0]) return noSuchOrder;
  const { network, supplier, isClear } = found[0];
  return ok({
    attempts: tried.map((attempt) => ({
      ...attempt,
      supplierLabel: supplierLabel(shop, attempt.supplier),
      supplierReference: (supplierOf(shop, attempt.supplier)?.referencePrefix ?? "") + attempt.reference,
      canLookUp: Boolean(supplierOf(shop, attempt.supplier)?.lookUp),
      replies: replies
        .filter((reply) => reply.attemptReference === attempt.reference)
        .map((report) => (isAdmin(admin) || report.source === "admin" ? report : { ...report, reply: "" }))
        .map((report) => ({
          ...report,
          sentence: describeReport(supplierLabel(shop, attempt.supplier), report),
        })),
    })),
    queue:
      supplier && supplierOf(shop, supplier)
        ? {
            supplierLabel: supplierLabel(shop, supplier),
            isStopped: !isClear,
            isShopClosed: closureAt(openingHours.from(hours), shop.now()) !== null,
          }
        : null,
    choices: suppliersFor(shop, network).map((choice) => ({
      name: choice,
      label: supplierLabel(shop, choice),
    })),
  });
}
