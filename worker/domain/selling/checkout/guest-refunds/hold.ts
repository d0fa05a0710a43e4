// Only delivery knows whether a bundle may still arrive. It is a higher area, so it calls these from its own
// subscribers, with its knowledge as a condition on the order's reference.
import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { among, type Shop, type Write } from "#domain/kernel";
import { selectedJobWrites } from "#domain/kernel/outbox";
import { guestRefundJob } from "../jobs";
import { paymentEvents } from "../tables";
import type { GuestRefundRow } from "./guest-refund";
import { stateFields } from "./move";
import { withdrawIfUnneededWrite } from "./refund-writes";
import { guestRefunds } from "./tables";

type Condition = (orderReference: SQLWrapper) => SQL | undefined;

/** Withdraws the offer of these orders' refunds, and stops those that Paystack does not have. */
export function holdGuestRefundWrites(
  shop: Shop,
  orderReferences: readonly string[],
  problem: string,
  onlyIf?: Condition,
): Write[] {
  const canStop = inArray(guestRefunds.state, ["held", "offered", "due", "failed"]);
  const where = and(
    among(guestRefunds.reference, orderReferences),
    canStop,
    onlyIf?.(guestRefunds.reference),
  );
  return changeWrites(shop, where, problem, { ...stateFields(shop, "held"), problem });
}

/** Offers a refund that was held. */
export function releaseGuestRefundWrites(shop: Shop, orderReference: string, onlyIf: Condition): Write[] {
  const isHeld = and(eq(guestRefunds.reference, orderReference), eq(guestRefunds.state, "held"));
  const detail = "The bundle will not arrive, so the guest is offered a refund.";
  return [
    ...changeWrites(shop, and(isHeld, onlyIf(guestRefunds.reference)), detail, stateFields(shop, "offered")),
    withdrawIfUnneededWrite(shop, orderReference),
  ];
}

/** The history's entry fails any change that was decided before this one. The job updates the incident. */
function changeWrites(
  shop: Shop,
  where: SQL | undefined,
  detail: string,
  fields: Partial<GuestRefundRow>,
): Write[] {
  const chosen = sql`select payment_reference as subject from ${guestRefunds} where ${where}`;
  const length = sql`(select count(*) from ${paymentEvents} where payment_reference = subject)`;
  return [
    sql`insert into ${paymentEvents} (payment_reference, key, number, detail, created_at)
      select subject, 'guest refund ' || ${length}, ${length} + 1, ${detail}, ${shop.now()} from (${chosen})`,
    ...selectedJobWrites(shop, guestRefundJob, chosen),
    shop.db.update(guestRefunds).set(fields).where(where),
  ];
}
