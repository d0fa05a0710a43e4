import { eq } from "drizzle-orm";
import { read, type Shop, spentKeys } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { type BuyerOrder, forBuyer, orders, ordersWhere } from "#domain/selling/orders";
import { type ShownPayment, toShown } from "./payment";
import { paymentUnderKey } from "./start-checkout";

interface EarlierPurchase {
  /** What the key bought, whichever way it was paid. */
  orders: BuyerOrder[];
  /** The checkout started under the key, if it has not bought anything yet. */
  checkout: ShownPayment | null;
}

/**
 * Looks up what an idempotency key bought, for a buyer who got no answer. If it is nothing, the request may
 * still be in flight, so a retry must use the same key.
 */
export async function findPurchase(shop: Shop, buyer: User, key: string): Promise<EarlierPurchase> {
  const { db } = shop;
  const { spent, started } = await read(db, {
    spent: spentKeys(db, [{ actorId: buyer.id, key }]),
    started: paymentUnderKey(db, buyer.id, key),
  });
  const lot = (spent[0]?.receipt as { lot?: string } | undefined)?.lot;
  if (!lot) return { orders: [], checkout: started[0] ? toShown(started[0]) : null };
  const { bought } = await read(db, { bought: ordersWhere(db, eq(orders.lot, lot)) });
  return { orders: bought.map(forBuyer), checkout: null };
}
