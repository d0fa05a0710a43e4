// What a signed-in user asks to pay for, whether by a link or by a prompt.
import type { Shop } from "#domain/kernel";
import { refuseBuyer, type User } from "#domain/people/accounts";
import type { Product } from "#domain/selling/catalog";
import { type OpeningHours, refuseIfClosed } from "#domain/selling/hours";
import {
  checkoutContent,
  describeOrder,
  type OrderLine,
  priceChanged,
  pricePurchase,
} from "#domain/selling/orders";
import type { SellingPrices } from "#domain/selling/stores";
import { parseCedis, parseTopUpAmount } from "#values/money";
import { mapOk, ok, type Result } from "#values/result";
import type { Payment } from "./payment";

export type Goods = Pick<Payment, "purpose" | "description" | "line" | "pricePesewas">;

export interface Wanted {
  /** What is fingerprinted for the idempotency key. */
  content: unknown;
  price(catalog: Product[], hours: OpeningHours, sellingPrices: SellingPrices[]): Result<Goods>;
}

export function wantOrder(
  shop: Shop,
  buyer: User,
  { line, expectedTotal }: { line: OrderLine; expectedTotal?: string | number | undefined },
): Result<Wanted> {
  const expected = expectedTotal === undefined ? ok(null) : parseCedis(expectedTotal, "totalAmount");
  if (!expected.ok) return expected;
  return ok({
    content: checkoutContent(line, expected.value),
    price(catalog, hours, sellingPrices) {
      const barred = refuseBuyer(buyer);
      if (barred) return barred;
      const closed = refuseIfClosed(hours, shop.now());
      if (closed) return closed;
      const priced = pricePurchase(catalog, sellingPrices, buyer, line);
      if (!priced.ok) return priced;
      const { pricePesewas } = priced.value;
      if (expected.value !== null && expected.value !== pricePesewas) return priceChanged(pricePesewas);
      return ok({
        purpose: "order",
        description: describeOrder(priced.value),
        line: priced.value,
        pricePesewas,
      });
    },
  });
}

export function wantTopUp(amount: string | number): Result<Wanted> {
  return mapOk(parseTopUpAmount(amount), (pricePesewas) => ({
    content: pricePesewas,
    price: () => ok({ purpose: "top_up", description: "Wallet top-up", line: null, pricePesewas }),
  }));
}
