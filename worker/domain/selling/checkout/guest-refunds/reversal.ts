// The guests' wallet is pooled, so a reversal never goes by its balance: that is other people's money.
import type { Shop } from "#domain/kernel";
import type { Order } from "#domain/selling/orders";
import { isStillOwed } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import type { PaymentRecord } from "../history";
import { type GuestRefundRow, owedOf } from "./guest-refund";
import { stateFields } from "./move";
import { isWithPaystack, ownRefundStatus } from "./own-refund";

/** What a reversal may take: a user's balance, or what this payment's guest is still owed. */
export function reversibleOf(record: PaymentRecord, balancePesewas: number): number {
  if (!isGuests(record.payment)) return balancePesewas;
  const row = record.guestRefund;
  // A refund that lacks the payer's details keeps its amount, by which alone it is known as the shop's own.
  const isSpokenFor = isWithPaystack(row) || ownRefundStatus(record) === "processed";
  return row && isStillOwed(row.state) && !isSpokenFor ? owedOf(row) : 0;
}

/** What a reversal changes in the guest's refund. `rejected` is the order that it rejects, whose row is new. */
export function reversedFields(
  shop: Shop,
  { payment, guestRefund: row }: PaymentRecord,
  takenBackPesewas: number,
  rejected: Order | undefined,
): Partial<GuestRefundRow> | undefined {
  if (!isGuests(payment) || takenBackPesewas === 0) return undefined;
  const reversedPesewas = (row ?? rejected)?.reversedPesewas ?? 0;
  // An earlier try asked for more than is owed now, so nothing that Paystack reports later is that refund.
  const fields = { reversedPesewas: reversedPesewas + takenBackPesewas, askedPesewas: 0 };
  if (!row || takenBackPesewas === owedOf(row)) return { ...fields, ...stateFields(shop, "reversed") };
  return row.state === "due" ? { ...fields, nextCheckAt: shop.now() } : fields;
}
