import { supplierLabel } from "#domain/fulfilment/suppliers";
import { auditWrite, read, type Shop, withRetries } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { noSuchOrder, orderNamed, ordersWhere } from "#domain/selling/orders";
import { shownStatus } from "#values/outcomes";
import { ok, type Result, refuse } from "#values/result";
import { isOpen } from "#values/statuses";
import { attemptsWhere, holdsOrder, isInFlight, otherOutstandingAmong } from "./attempt";
import { applyReport } from "./record-report";

export type Finding = "delivered" | "not_bought";

/**
 * Records what an admin learnt from the supplier that holds an order. "Not bought" releases the order.
 * `attemptReference` is the attempt that the admin saw, so that a stale form cannot resolve a later one.
 */
export async function resolveUnknown(
  shop: Shop,
  admin: User,
  name: string,
  finding: Finding,
  attemptReference: string,
): Promise<Result<null>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  return withRetries(shop, async () => {
    const where = orderNamed(name);
    const { found, tried } = await read(db, {
      found: ordersWhere(db, where),
      tried: attemptsWhere(db, where),
    });
    const [order] = found;
    if (!order) return noSuchOrder;
    const attempt = tried.find(({ reference }) => reference === attemptReference);
    if (attempt?.state === finding) return ok(null);
    if (!isOpen(order.status)) return refuse("wrong_status", `This order is already ${shownStatus(order)}.`);
    if (!attempt || !holdsOrder({ attempt, order })) {
      return refuse("wrong_status", "This order is no longer with that supplier. Check its attempts.");
    }
    if (finding === "not_bought" && isInFlight(attempt, shop.now())) {
      return refuse(
        "may_still_deliver",
        "This order was sent a moment ago. Wait a minute, then check again.",
      );
    }
    const words = finding === "delivered" ? "delivered" : "not bought";
    const action = `found order ${order.reference} ${words} at ${supplierLabel(shop, attempt.supplier)}`;
    await applyReport(
      shop,
      { attempt, order, lastReport: undefined, otherOutstanding: otherOutstandingAmong(tried, attempt) },
      { source: "admin", outcome: finding, reply: `${admin.username} found that it was ${words}.` },
      { id: admin.id, audit: auditWrite(shop, admin.id, action, order.userId) },
    );
    return ok(null);
  });
}
