import { and, eq, inArray, type SQL } from "drizzle-orm";
import { type SupplierName, type SupplyRequest, supplierLabel } from "#domain/fulfilment/suppliers";
import { read, type Shop, withRetries } from "#domain/kernel";
import { closureAt, openingHours } from "#domain/selling/hours";
import { type Order, openAfaDetails, orders, ordersWhere, type Step } from "#domain/selling/orders";
import { assert } from "#values/assert";
import { afa } from "#values/networks";
import { trialWrites } from "../health/outages";
import { isSendable } from "../routes/waiting";
import { attempts, supplierOutages } from "../tables";
import { type Attempt, attemptsWhere, nextAttempt } from "./attempt";
import { orderSupplierOf } from "./order-supplier";
import { commitSteps, followAttemptWrites } from "./record-report";

export interface Claim {
  order: Order;
  request: SupplyRequest;
}

/**
 * Claims the oldest of the chosen orders that may go to the supplier now, and records its attempt before the
 * call. Optimistic lock: the order's unique event number fails the loser of a race with a cancel, a rejection
 * or another sender. A supplier that is coming back from an outage is given one order, under a lock of its own.
 */
export function claimOrder(
  shop: Shop,
  supplier: SupplierName,
  chosen: SQL | undefined,
): Promise<Claim | undefined> {
  return withRetries(shop, () => claimOnce(shop, supplier, chosen));
}

async function claimOnce(
  shop: Shop,
  supplier: SupplierName,
  chosen: SQL | undefined,
): Promise<Claim | undefined> {
  const { db } = shop;
  const next = db
    .select({ id: orders.id })
    .from(orders)
    .where(and(chosen, isSendable(shop, supplier)))
    .orderBy(orders.id)
    .limit(1);
  const { found, earlier, outages, hours } = await read(db, {
    hours: openingHours.query(db),
    outages: db.select().from(supplierOutages).where(eq(supplierOutages.supplier, supplier)),
    found: ordersWhere(db, inArray(orders.id, next)),
    earlier: attemptsWhere(db, inArray(orders.id, next)),
  });
  const [order] = found;
  if (!order || closureAt(openingHours.from(hours), shop.now())) return undefined;
  const attempt = nextAttempt(shop, order, supplier, earlier);
  const request = await requestFor(shop, order, attempt);
  await commitSteps(
    shop,
    null,
    [handOverStep(shop, order, attempt, "Sent")],
    [
      db.insert(attempts).values(attempt),
      ...followAttemptWrites(shop, attempt),
      ...trialWrites(shop, outages, attempt, order.network),
    ],
  );
  return { order, request };
}

export function handOverStep(shop: Shop, order: Order, attempt: Attempt, verb: "Sent" | "Sent again"): Step {
  const supplier = orderSupplierOf(shop, attempt);
  // It names no reference, since the supplier's reply may replace the shop's with its own.
  const note = `${verb} to ${supplierLabel(shop, supplier.name)}.`;
  const change = { holderKind: "supplier", holderId: attempt.reference } as const;
  return { order, kind: "handed_over", change, supplier, note };
}

export async function requestFor(shop: Shop, order: Order, { reference }: Attempt): Promise<SupplyRequest> {
  const { network, offer, sizeMb, receiver } = order;
  const request = { reference, network, offer, sizeMb, receiver };
  if (network !== afa) return request;
  const opened = await openAfaDetails(shop, order.reference);
  assert(opened.ok, "an open AFA order has its details");
  return { ...request, afa: opened.value.details };
}
