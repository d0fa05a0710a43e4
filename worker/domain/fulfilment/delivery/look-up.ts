import { and, eq } from "drizzle-orm";
import { read, type Shop, withRetries } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { isOpen } from "#values/statuses";
import {
  type Attempt,
  attemptWrites,
  holdsOrder,
  isInFlight,
  readAttemptContext,
  type SupplierReport,
} from "./attempt";
import { commitSteps, recordReport } from "./record-report";
import { handOverStep, requestFor } from "./send";
import { type SupplyRequest, supplierOf } from "./supplier";
import { isClearFor } from "./waiting";

/** If the supplier still cannot find a reference after this many sends, an admin must decide. */
export const maxSends = 4;

/** Asks the supplier about an attempt, if it can be asked, and acts on the answer. */
export async function lookUp(shop: Shop, { supplier: name, reference }: Attempt): Promise<void> {
  const supplier = supplierOf(shop, name);
  if (!supplier?.lookUp) return;
  const report: SupplierReport = { source: "look_up", ...(await supplier.lookUp(reference)) };
  // The first call may still arrive, so a resend is safe only if the supplier refuses repeats.
  const isResendSafe = report.outcome === "not_found" && supplier.refusesRepeats;
  const request = isResendSafe && (await withRetries(shop, () => claimResend(shop, reference, report)));
  await recordReport(
    shop,
    reference,
    request ? { source: "resend", ...(await supplier.buy(request)) } : report,
  );
}

/**
 * Records a resend before it is made, and returns its request if one is due. It adds an order event, so it
 * loses a race with a forced rejection.
 */
async function claimResend(
  shop: Shop,
  reference: string,
  report: SupplierReport,
): Promise<SupplyRequest | undefined> {
  const { db } = shop;
  const context = await readAttemptContext(shop, reference);
  if (!context || !holdsOrder(context)) return undefined;
  const { attempt, order } = context;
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
    [handOverStep(shop, order, attempt, "Sent again")],
    attemptWrites(shop, attempt, report, { sends: attempt.sends + 1, sentAt: shop.now() }),
  );
  return request;
}
