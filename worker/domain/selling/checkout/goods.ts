// What a signed-in user asks to pay for, whether by a link or by a prompt.
import type { Shop } from "#domain/kernel";
import { refuseBuyer, type User } from "#domain/people/accounts";
import type { ShopInfo } from "#domain/people/shop-settings";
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
import { belowMinimum, parseCedis, parseSignedCedis } from "#values/money";
import { mapOk, ok, type Result } from "#values/result";
import { agreeFee, type ExpectedFee } from "./fee";
import type { Payment } from "./payment";

export type Goods = Pick<Payment, "purpose" | "description" | "line" | "pricePesewas" | "feePesewas">;

export interface Wanted {
  /** What is fingerprinted for the idempotency key. */
  content: unknown;
  price(
    info: ShopInfo,
    catalog: Product[],
    hours: OpeningHours,
    sellingPrices: SellingPrices[],
  ): Result<Goods>;
}

export function wantOrder(
  shop: Shop,
  buyer: User,
  {
    line,
    expectedTotal,
    expectedFee,
  }: { line: OrderLine; expectedTotal?: string | number | undefined } & ExpectedFee,
): Result<Wanted> {
  const expected = expectedTotal === undefined ? ok(null) : parseCedis(expectedTotal, "totalAmount");
  if (!expected.ok) return expected;
  return ok({
    content: checkoutContent(line, expected.value),
    price(info, catalog, hours, sellingPrices) {
      const barred = refuseBuyer(buyer);
      if (barred) return barred;
      const closed = refuseIfClosed(hours, shop.now());
      if (closed) return closed;
      const priced = pricePurchase(catalog, sellingPrices, buyer, line);
      if (!priced.ok) return priced;
      const { pricePesewas } = priced.value;
      if (expected.value !== null && expected.value !== pricePesewas) return priceChanged(pricePesewas);
      return mapOk(agreeFee(info, pricePesewas, { expectedFee }), (feePesewas) => ({
        purpose: "order",
        description: describeOrder(priced.value),
        line: priced.value,
        pricePesewas,
        feePesewas,
      }));
    },
  });
}

/** `amount` is what the wallet gets, in cedis. The fee comes on top. */
export type TopUpWanted = { amount: string | number } & ExpectedFee;

export function wantTopUp(request: TopUpWanted): Result<Wanted> {
  return mapOk(parseSignedCedis(request.amount), (pricePesewas) => ({
    content: pricePesewas,
    price: (info) =>
      pricePesewas < info.minTopUpPesewas
        ? belowMinimum(info.minTopUpPesewas)
        : mapOk(agreeFee(info, pricePesewas, request), (feePesewas) => ({
            purpose: "top_up",
            description: "Wallet top-up",
            line: null,
            pricePesewas,
            feePesewas,
          })),
  }));
}
