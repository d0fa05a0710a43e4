export const cardFeePercent = 3;

/** Rounded half up, in integers: floating point makes GH₵ 70.50 cost 72.61 and not 72.62. */
export function cardFee(pricePesewas: number): number {
  return Math.floor((pricePesewas * cardFeePercent + 50) / 100);
}

/** What is charged for this price by card or mobile money. */
export function withCardFee(pricePesewas: number): number {
  return pricePesewas + cardFee(pricePesewas);
}
