import { eq } from "drizzle-orm";
import { type Database, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import { only } from "#values/assert";
import { type GuestRefundRow, guestRefundsQuery } from "./guest-refunds/guest-refund";
import { type Payment, paymentNamed } from "./payment";
import { paymentEvents } from "./tables";

type Entry = typeof paymentEvents.$inferSelect;
export type NewEntry = Pick<typeof paymentEvents.$inferInsert, "key" | "detail" | "report">;

/** A payment and all that has happened to it, oldest first. */
export interface PaymentRecord {
  payment: Payment;
  history: Pick<Entry, "key" | "report">[];
  /** What its guest is or was owed, if anything. */
  guestRefund: GuestRefundRow | undefined;
}

type RecordReads = { payment: Read<Payment[]>; history: Read<Entry[]>; guestRefund: Read<GuestRefundRow[]> };

export function recordReads(db: Database, reference: string): RecordReads {
  return {
    payment: paymentNamed(db, reference),
    history: db
      .select()
      .from(paymentEvents)
      .where(eq(paymentEvents.paymentReference, reference))
      .orderBy(paymentEvents.id),
    guestRefund: guestRefundsQuery(db, [reference]),
  };
}

export function toRecord({ payment, history, guestRefund }: RowsOf<RecordReads>): PaymentRecord {
  return { payment: only(payment, "the payment"), history, guestRefund: guestRefund[0] };
}

export async function readRecord({ db }: Shop, reference: string): Promise<PaymentRecord> {
  return toRecord(await read(db, recordReads(db, reference)));
}
