import { type Order, soldAtCost } from "#domain/selling/orders";

/** Cedis mistaken for pesewas are a hundred times out, and no real change of price comes near this. */
const maxFactor = 20;

/** Whether a supplier's figure can be the price of that bundle, and so may enter the reports. */
export function isCredibleCharge(
  chargePesewas: number,
  bundle: Pick<Order, "pricePesewas" | "costPesewas" | "expectedCostPesewas">,
): boolean {
  // A cost of zero means that the owner has not entered one.
  const known = [bundle.pricePesewas, soldAtCost(bundle) || bundle.pricePesewas];
  return (
    Number.isInteger(chargePesewas) &&
    chargePesewas * maxFactor >= Math.min(...known) &&
    chargePesewas <= Math.max(...known) * maxFactor
  );
}
