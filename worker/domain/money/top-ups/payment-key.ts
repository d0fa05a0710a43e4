import { eq, type SQL, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { spentPayments, topUps } from "./tables";
import { type TopUp, topUpsWhere } from "./top-up";

/**
 * Normalizes a transaction id for comparison: no pasted label, punctuation or leading zeros. Returns null for
 * what people type when they have no id, such as "paid" or their phone number.
 */
export function paymentKeyOf(transactionId: string | null | undefined): string | null {
  const bare = (transactionId ?? "")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/^[A-Z\s]*ID\b/, "")
    .replace(/[^A-Z\d]/g, "");
  const key = bare.replace(/^0+/, "");
  return key.replace(/\D/g, "").length >= 6 && !parsePhone(bare).ok ? key : null;
}

/** The top-up that the payment with this key was credited as, if any. */
export function topUpPaidBy(db: Database, paymentKey: SQL | string | null): Read<TopUp[]> {
  const reference = sql`(select top_up_reference from ${spentPayments} where key = ${paymentKey})`;
  return topUpsWhere(db, eq(topUps.reference, reference));
}
