import { offerDays } from "./guest-refunds";
import { isGuests } from "./guests";
import { formatCedis } from "./money";

/** For an admin who rejects or refunds orders, whoever bought them. */
export const whereThePriceGoes = "The price goes back to the buyer's wallet, or is offered back to a guest.";

/** The same, as exactly as these orders allow. */
export function whereTheirPriceGoes(orders: readonly { userId: string }[]): string {
  const guests = orders.filter(isGuests).length;
  if (guests === 0) return "The price goes back to the buyer's wallet.";
  if (guests < orders.length) return whereThePriceGoes;
  return `The guest can correct the number or take the price back. After ${offerDays} days the refund starts by itself.`;
}

export interface Refundable {
  pricePesewas: number;
  /** The part of the price that Paystack has already sent back to the buyer. */
  reversedPesewas: number;
}

/** What the buyer's wallet gains when this order is refunded. */
export function walletRefundOf({ pricePesewas, reversedPesewas }: Refundable): number {
  return pricePesewas - reversedPesewas;
}

/** Where an order's price goes, as a sentence. `verb` is such as "is back in" or "goes back to". */
export function describeRefund(order: Refundable, verb: string): string {
  const toWallet = walletRefundOf(order);
  if (toWallet === 0) return "Paystack has already sent the price back, so nothing is added to your wallet.";
  const sentence = `${formatCedis(toWallet)} ${verb} your wallet.`;
  if (order.reversedPesewas === 0) return sentence;
  return `${sentence} Paystack has already sent the other ${formatCedis(order.reversedPesewas)} back.`;
}
