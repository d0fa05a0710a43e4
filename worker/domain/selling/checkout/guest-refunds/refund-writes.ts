import { and, eq, sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { jobWrites } from "#domain/kernel/outbox";
import { isStillOwed } from "#values/guest-refunds";
import { formatCedis } from "#values/money";
import type { PaymentChange } from "../change-payment";
import type { PaymentRecord } from "../history";
import { guestRefundJob } from "../jobs";
import { type GuestRefundRow, isCurrent, owedOf } from "./guest-refund";
import { guestRefunds } from "./tables";

/** The part of a change to a payment that concerns its guest's refund. */
export function guestRefundChangeWrites(
  shop: Shop,
  actorId: string | null,
  { payment, guestRefund: before }: PaymentRecord,
  { entries, guestRefund: fields }: PaymentChange,
): Write[] {
  const isIt = and(eq(guestRefunds.paymentReference, payment.reference), isCurrent);
  const update = fields ? [shop.db.update(guestRefunds).set(fields).where(isIt)] : [];
  if (!before) return update;
  const after = { ...before, ...fields };
  // News from Paystack may end the refund, or clear the way for it.
  const hasNews = isStillOwed(after.state) && !fields && entries.some(({ report }) => report);
  return [
    ...update,
    ...(after.problem === before.problem ? [] : problemWrites(shop, actorId, after)),
    ...jobWrites(shop, guestRefundJob, hasNews ? [payment.reference] : []),
  ];
}

/** Opens, rewords or closes the row's incident. */
export function problemWrites(shop: Shop, actorId: string | null, row: GuestRefundRow): Write[] {
  const { reference: subject, problem, payerPhone } = row;
  if (problem === "") return closeIncidentWrites(shop, ["guest_refund"], [subject], actorId);
  const detail = `${formatCedis(owedOf(row))} for ${payerPhone ?? "a guest"}. ${problem}`;
  return [
    ...incidentWrites(shop, [{ kind: "guest_refund", subject, detail }]),
    withdrawIfUnneededWrite(shop, subject),
  ];
}

/** Deletes the row's incident if, at this point in the transaction, it waits for no admin. */
export function withdrawIfUnneededWrite({ db }: Shop, subject: string): Write {
  const hasEnded = sql`exists (select 1 from ${guestRefunds} where reference = ${subject} and problem = '')`;
  return withdrawIncidentsWrite(db, { kinds: ["guest_refund"], subject }, hasEnded);
}
