import { and, eq } from "drizzle-orm";
import { withRetries } from "#domain/kernel/database/retry";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { orders } from "#domain/selling/orders/tables";
import { isOpen } from "#values/statuses";
import { type Attempt, attemptWrites, type Heard, holdsOrder, isInFlight, readStanding } from "./attempt";
import { commitSteps, record } from "./record";
import { handOver, requestFor } from "./send";
import type { SupplyRequest } from "./supplier";
import { isClearFor } from "./waiting";

/** If the supplier still cannot find a reference after this many sends, an admin must decide. */
export const maxSends = 4;

/** Asks the supplier about an attempt, if it can be asked, and acts on the answer. */
export async function lookUp(shop: Shop, { supplier: name, reference }: Attempt): Promise<void> {
  const supplier = shop.services[name];
  if (!supplier?.lookUp) return;
  const heard: Heard = { source: "look_up", ...(await supplier.lookUp(reference)) };
  // The first call may still arrive, so a second is safe only with a supplier that refuses a repeated
  // reference.
  const isResendSafe = heard.outcome === "not_found" && supplier.refusesRepeats;
  const request = isResendSafe && (await withRetries(shop, () => takeResend(shop, reference, heard)));
  await record(shop, reference, request ? { source: "resend", ...(await supplier.buy(request)) } : heard);
}

/**
 * Records a resend before it is made, and returns its request if one is due. It adds an order event, so it
 * loses a race with a forced rejection.
 */
async function takeResend(shop: Shop, reference: string, heard: Heard): Promise<SupplyRequest | undefined> {
  const { db } = shop;
  const standing = await readStanding(shop, reference);
  if (!standing || !holdsOrder(standing)) return undefined;
  const { attempt, order } = standing;
  const isDue = attempt.state === "unknown" && attempt.sends < maxSends && !isInFlight(attempt, shop.now());
  if (!isDue || !isOpen(order.status)) return undefined;
  const { clear } = await read(db, {
    clear: db
      .select({ id: orders.id })
      .from(orders)
      .where(and(eq(orders.id, order.id), isClearFor(shop, attempt.supplier))),
  });
  if (clear.length === 0) return undefined;
  const request = await requestFor(shop, order, attempt);
  await commitSteps(
    shop,
    null,
    [handOver(order, attempt, "Sent again")],
    attemptWrites(shop, attempt, heard, { sends: attempt.sends + 1, sentAt: shop.now() }),
  );
  return request;
}
