import { eq } from "drizzle-orm";
import { cleanReference, type Database, newReference, type Read, type Shop } from "#domain/kernel";
import { formatCedis, plainCedis } from "#values/money";
import type { OpenPaymentState } from "#values/open-payments";
import { type Refusal, refuse } from "#values/result";
import type { Charge } from "./gateway";
import { payments } from "./tables";

export type Payment = typeof payments.$inferSelect;

/** A payment without its internal fields, which is safe to show. */
export type ShownPayment = Omit<
  Payment,
  | "key"
  | "fingerprint"
  | "line"
  | "nextCheckAt"
  | "purchaseKey"
  | "addressHash"
  | "keyId"
  | "unseenBy"
  | "gatewayFee"
> & {
  /** It was started under another key, so the shop would not see it being paid. */
  isUnseen: boolean;
  /** The price and the fee: what the payer is asked for. */
  totalPesewas: number;
  /** The total of the reversals that have been booked for it. */
  reversedPesewas: number;
  /** Its state while it is open: `unknown` when the gateway could not be reached. */
  openState: OpenPaymentState | null;
};

export const noSuchPayment: Refusal = refuse("not_found", "There is no such payment.");

export const noGateway: Refusal = refuse("card_not_offered", "This shop takes payment only from the wallet.");

export const paymentIncidentKinds = ["payment_mismatch", "payment_disputed", "payment_refunded"] as const;

/** Longer than an order's, since it alone opens the payment's return page. */
export function newPaymentReference({ random }: Shop): string {
  return newReference(random, 14);
}

/** The gateway wants an address for its receipt. The domain is reserved, so no stranger gets one. */
export function placeholderEmail(payerId: string): string {
  return `payer-${payerId}@example.com`;
}

export function paymentNamed(db: Database, reference: string): Read<Payment[]> {
  return db
    .select()
    .from(payments)
    .where(eq(payments.reference, cleanReference(reference)));
}

export async function findPayment({ db }: Shop, reference: string): Promise<Payment | undefined> {
  return (await paymentNamed(db, reference))[0];
}

export function toShown(payment: Payment): ShownPayment {
  const { key: _key, fingerprint: _fingerprint, line: _line, nextCheckAt: _next, ...rest } = payment;
  const {
    purchaseKey: _purchaseKey,
    addressHash: _address,
    keyId: _keyId,
    gatewayFee: _fee,
    unseenBy,
    ...shown
  } = rest;
  return {
    ...shown,
    isUnseen: unseenBy !== null,
    totalPesewas: totalOf(payment),
    reversedPesewas: bookedReversalsOf(payment),
    openState: openStateOf(payment),
  };
}

function openStateOf({ status, progress, isUnanswered }: Payment): OpenPaymentState | null {
  if (status !== "open") return null;
  if (progress === "reversing" || progress === "reversed") return "being_returned";
  if (isUnanswered) return "unknown";
  // A charge stays open for the moment that it takes to settle, or while a refund holds it.
  return progress === "paid" ? "under_way" : progress;
}

export function totalOf({ pricePesewas, feePesewas }: Payment): number {
  return pricePesewas + feePesewas;
}

/** What the payer got for it: the credit, less the fee. */
export function netCreditOf(payment: Pick<Payment, "creditedPesewas" | "keptFeePesewas">): number {
  return payment.creditedPesewas - payment.keptFeePesewas;
}

/** The sum of its reversals. */
export function bookedReversalsOf(
  payment: Pick<Payment, "takenBackPesewas" | "lostPesewas" | "owedPesewas">,
): number {
  return payment.takenBackPesewas + payment.lostPesewas + payment.owedPesewas;
}

/** An amount in the currency that the payer was charged in. */
export function describeAmount({ chargedCurrency }: Payment, amount: number): string {
  return describeCharge({ amount, currency: chargedCurrency ?? "GHS" });
}

export function describeCharge({ amount, currency }: Pick<Charge, "amount" | "currency">): string {
  return currency === "GHS" ? formatCedis(amount) : `${plainCedis(amount)} ${currency}`;
}
