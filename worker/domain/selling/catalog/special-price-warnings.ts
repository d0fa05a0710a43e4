// A special price stays as it was set while costs and the levels' prices move, so the owner is told when they pass it.
import { read, type Shop } from "#domain/kernel";
import {
  adminsOnly,
  isAdmin,
  type SpecialBuyer,
  specialBuyersQuery,
  type User,
} from "#domain/people/accounts";
import { bundleName } from "#values/networks";
import { specialPriceWarning } from "#values/packages";
import { ok, type Result } from "#values/result";
import { type Buyer, catalogQuery, levelPrice, type Package, type Product, toCatalog } from "./catalog";

/** A user with special prices to look at again. */
export interface DoubtfulPrices {
  userId: string;
  username: string;
  count: number;
  /** The first of them, as a sentence. */
  example: string;
}

export async function getDoubtfulPrices(shop: Shop, admin: User): Promise<Result<DoubtfulPrices[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const rows = await read(shop.db, { buyers: specialBuyersQuery(shop.db), catalog: catalogQuery(shop.db) });
  return ok(doubtfulPrices(rows.buyers, toCatalog(rows.catalog)));
}

function doubtfulPrices(buyers: SpecialBuyer[], catalog: Product[]): DoubtfulPrices[] {
  return buyers.flatMap((buyer) => {
    const warnings = catalog.flatMap(({ network, packages }) =>
      packages.flatMap((item) => {
        const warning = item.isOnSale && warningOf(buyer, item);
        return warning ? `${bundleName({ network, offer: item.offer })}: ${warning}` : [];
      }),
    );
    const [example] = warnings;
    return example ? { userId: buyer.id, username: buyer.username, count: warnings.length, example } : [];
  });
}

export function warningOf(buyer: Buyer, item: Package): string | null {
  const price = buyer.specialPrices?.[item.id];
  if (price === undefined) return null;
  return specialPriceWarning(price, { ...item, levelPricePesewas: levelPrice(buyer.level, item) });
}
