import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { findPurchase } from "#domain/selling/checkout";
import { sumOf } from "#values/money";
import { offerKey } from "#values/sizes";
import type { Bought } from "./cart-view";
import type { CartRow } from "./stored-cart";

type Unpaid = { key: string; rows: CartRow[]; bought: Bought | null };

/**
 * Takes out of a cart the rows that its key has bought. What is left gets a key named after that purchase,
 * so that a second tab or a form that is sent again comes to the same key.
 */
export async function withoutPaidRows(
  shop: Shop,
  buyer: User,
  key: string,
  rows: CartRow[],
): Promise<Unpaid> {
  const { orders } = await findPurchase(shop, buyer, key);
  const [first] = orders;
  if (!first) return { key, rows, bought: null };

  const paid = new Map<string, number>();
  for (const bundle of orders.map(bundleOf)) paid.set(bundle, (paid.get(bundle) ?? 0) + 1);
  const unpaid = rows.filter((row) => {
    const count = row.doubt ? 0 : (paid.get(bundleOf(row)) ?? 0);
    if (count > 0) paid.set(bundleOf(row), count - 1);
    return count === 0;
  });
  const rest = await withoutPaidRows(shop, buyer, `after-${first.lot}`, unpaid);
  const totalPesewas = sumOf(orders, (order) => order.pricePesewas);
  const bought = { lot: first.lot, count: orders.length, totalPesewas, at: first.createdAt };
  return { ...rest, bought: rest.bought ?? bought };
}

function bundleOf({ network, offer, receiver }: Pick<CartRow, "network" | "offer" | "receiver">): string {
  return `${network} ${offerKey(offer ?? "")} ${receiver}`;
}
