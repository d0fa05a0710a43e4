import { formatCedis } from "./money";

/** For an admin who rejects or refunds orders, whoever bought them. */
export const whereThePriceGoes = "The price goes back to the buyer's wallet, or is offered back to a guest.";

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
