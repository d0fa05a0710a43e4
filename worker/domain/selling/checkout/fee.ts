import type { ShopInfo } from "#domain/people/shop-settings";
import { cardFee } from "#values/card-fee";
import { formatCedis, parseSignedCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";

export interface ExpectedFee {
  /** The fee that the payer saw, in cedis. It is no part of a request's content, so a repeat finds its payment. */
  expectedFee?: string | number | undefined;
}

/** The fee for a new payment, which keeps it from then on. A payer who saw another is asked again. */
export function agreeFee(
  { cardFeeBasisPoints }: ShopInfo,
  pricePesewas: number,
  { expectedFee }: ExpectedFee,
): Result<number> {
  const feePesewas = cardFee(pricePesewas, cardFeeBasisPoints);
  const expected = expectedFee === undefined ? ok(feePesewas) : parseSignedCedis(expectedFee, "fee");
  if (!expected.ok || expected.value === feePesewas) return expected;
  return refuse(
    "price_changed",
    `The fee is now ${formatCedis(feePesewas)}, which makes ${formatCedis(pricePesewas + feePesewas)} in all. Please confirm again.`,
  );
}
