import { eq } from "drizzle-orm";
import { formatCedis, plainCedis } from "#values/money";
import { type Refusal, refuse } from "#values/result";
import { type Read, read, type Write } from "../core/batch";
import { cleanReference } from "../core/random";
import type { Database, Shop } from "../core/shop";
import type { Charge } from "./gateway";
import { paymentEvents, payments } from "./tables";

export type Payment = typeof payments.$inferSelect;

/** A payment as a door may show it. */
export type ShownPayment = Omit<Payment, "key" | "fingerprint" | "line" | "nextCheckAt"> & {
  /** The price and the fee: what the payer is asked for. */
  totalPesewas: number;
};

export const noSuchPayment: Refusal = refuse("not_found", "There is no such payment.");

export const paymentCauses = ["payment_mismatch", "payment_disputed", "payment_refunded"] as const;

export function paymentNamed(db: Database, reference: string): Read<Payment[]> {
  return db
    .select()
    .from(payments)
    .where(eq(payments.reference, cleanReference(reference)));
}

export async function findPayment({ db }: Shop, reference: string): Promise<Payment | undefined> {
  return (await read(db, { found: paymentNamed(db, reference) })).found[0];
}

export function toShown(payment: Payment): ShownPayment {
  const { key: _key, fingerprint: _fingerprint, line: _line, nextCheckAt: _next, ...shown } = payment;
  return { ...shown, totalPesewas: totalOf(payment) };
}

export function totalOf({ pricePesewas, feePesewas }: Payment): number {
  return pricePesewas + feePesewas;
}

/** Fails its batch if the payment already has an event with this key. */
export function recordOnce(shop: Shop, paymentReference: string, key: string, detail: string): Write {
  return shop.db.insert(paymentEvents).values({ paymentReference, key, detail, createdAt: shop.now() });
}

export function describeCharge({ amount, currency }: Pick<Charge, "amount" | "currency">): string {
  return currency === "GHS" ? formatCedis(amount) : `${plainCedis(amount)} ${currency}`;
}
