/** How money that went back to its payer is booked. */
export interface ReversalSplit {
  takenBackPesewas: number;
  lostPesewas: number;
}

/** A wallet never goes below zero, so it pays what it can and the rest is the shop's loss. */
export function splitReversal(amountPesewas: number, balancePesewas: number): ReversalSplit {
  const takenBackPesewas = Math.min(amountPesewas, balancePesewas);
  return { takenBackPesewas, lostPesewas: amountPesewas - takenBackPesewas };
}
