// The fee for paying through the gateway. Its rate is in basis points: 300 is 3%.

/** Rounded half up, in integers: at 3%, floating point makes GH₵ 70.50 cost 72.61 and not 72.62. */
export function cardFee(pricePesewas: number, basisPoints: number): number {
  return Math.floor((pricePesewas * basisPoints + 5_000) / 10_000);
}

/** What is charged for this price by card or mobile money. */
export function withCardFee(pricePesewas: number, basisPoints: number): number {
  return pricePesewas + cardFee(pricePesewas, basisPoints);
}

/** `3%` or `1.95%`. */
export function formatRate(basisPoints: number): string {
  return `${basisPoints / 100}%`;
}

/** `3% fee`, or `no fee`. */
export function describeFee(basisPoints: number): string {
  return `${basisPoints > 0 ? formatRate(basisPoints) : "no"} fee`;
}
