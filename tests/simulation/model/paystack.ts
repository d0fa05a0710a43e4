// What Paystack's own books say, found by the number that paid or was paid.
import type { World } from "../world";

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

export function transfersTo({ sandbox }: World, phone: string) {
  return [...sandbox.paystack.transfers.values()].filter(({ recipient }) => recipient.phone === phone);
}

/** 3%, to the nearest pesewa. */
export function feeOn(pesewas: number): number {
  return Math.floor((pesewas * 3 + 50) / 100);
}
