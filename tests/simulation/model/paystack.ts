// What Paystack's own books say, found by the number that paid or was paid.
import type { World } from "../world";
import { must } from "./violation";

export function promptsTo({ sandbox }: World, phone: string) {
  return sandbox.paystack.prompts.filter((prompt) => prompt.phone === phone);
}

export function chargesOf(world: World, phone: string) {
  return promptsTo(world, phone)
    .map(({ transaction }) => transaction)
    .filter(wasPaid);
}

export function wasPaid({ status }): boolean {
  return ["success", "reversal-pending", "reversed"].includes(status);
}

export function refundsOf({ sandbox }: World, charge: object) {
  return sandbox.paystack.refunds.filter(({ transaction }) => transaction === charge);
}

/** Only a refund that the shop asked for has a note. */
export function isShops({ note }): boolean {
  return note !== undefined;
}

/** Paystack pays a repeat whenever enough of the payment is left, so the shop must not count on a refusal. */
export function checkRefundRequest(world: World, reference: string): void {
  const charge = world.sandbox.paystack.transactions.get(reference);
  const earlier = refundsOf(world, charge).filter((refund) => isShops(refund) && refund.status !== "failed");
  must(earlier.length === 0, "A refund is asked for again only if it failed", earlier);
}

export function transfersTo({ sandbox }: World, phone: string) {
  return [...sandbox.paystack.transfers.values()].filter(({ recipient }) => recipient.phone === phone);
}

/** 3%, to the nearest pesewa. */
export function feeOn(pesewas: number): number {
  return Math.floor((pesewas * 3 + 50) / 100);
}
