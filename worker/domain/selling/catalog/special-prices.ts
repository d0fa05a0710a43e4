// One user's own prices, which replace their level's until an admin takes them away.
import { auditWrite, defineEvent, eventWrites, hashToken, type Shop, withRetries } from "#domain/kernel";
import { getUser, saveUser, specialPricesWrite, type User } from "#domain/people/accounts";
import { formatCedis, parseCedis } from "#values/money";
import { bundleName, type Network, networks } from "#values/networks";
import { maxPackages } from "#values/packages";
import { invalid, ok, type Result, refuse } from "#values/result";
import { levelPrice, loadCatalog, type Product, productNews } from "./catalog";
import { findOffer } from "./find-offer";
import { warningOf } from "./special-price-warnings";

export const specialPricesSet = defineEvent<null>();

/** A package, with what one user pays for it and what they would pay by their level. */
export interface UserPackage {
  id: string;
  network: Network;
  offer: string;
  isOnSale: boolean;
  costPesewas: number;
  levelPricePesewas: number;
  specialPricePesewas: number | null;
  warning: string | null;
}

export interface UserPrices {
  user: User;
  /** Every package of the shop. */
  packages: UserPackage[];
  /** Stands for these special prices, as `ifVersion`. */
  version: string;
}

export interface SpecialPricesEdit {
  /** All of the user's special prices, in cedis. An empty list removes them. */
  prices: readonly { network: string; offer: string; price: string | number }[];
  /** The version that the admin was editing. If given, a later one is not overwritten. */
  ifVersion?: string;
}

const maxSpecialPrices = maxPackages * networks.length;
const tooMany = refuse("too_large", `A user can have at most ${maxSpecialPrices} special prices.`, "prices");
const editConflict = refuse(
  "product_changed",
  "These special prices were changed after you opened this page, so nothing was saved. Reload to see them.",
);

export async function getUserPrices(shop: Shop, admin: User, userId: string): Promise<Result<UserPrices>> {
  const [user, catalog] = await Promise.all([getUser(shop, admin, userId), loadCatalog(shop.db)]);
  return user.ok ? ok(toUserPrices(user.value, catalog)) : user;
}

export async function setSpecialPrices(
  shop: Shop,
  admin: User,
  userId: string,
  edit: SpecialPricesEdit,
): Promise<Result<UserPrices>> {
  return withRetries(shop, async () => {
    const [found, catalog] = await Promise.all([getUser(shop, admin, userId), loadCatalog(shop.db)]);
    if (!found.ok) return found;
    const prices = parsePrices(catalog, edit.prices);
    if (!prices.ok) return prices;
    const before = toUserPrices(found.value, catalog);
    const after = toUserPrices({ ...found.value, specialPrices: prices.value }, catalog);
    const isChanged = after.version !== before.version;
    if (isChanged && (edit.ifVersion ?? before.version) !== before.version) return editConflict;

    const action = `changed the special prices: ${describeChanges(before, after).join("; ")}`;
    const writes = [
      specialPricesWrite(shop, found.value, prices.value),
      auditWrite(shop, admin.id, action, userId),
      ...eventWrites(shop, specialPricesSet, null),
    ];
    // A repeat tells the user's pages too, since the first attempt may have committed and lost its reply.
    const user = await saveUser(shop, userId, isChanged ? writes : []);
    await shop.live.tellUser(userId, productNews.of(catalog));
    return ok({ ...after, user });
  });
}

/** The keys are sorted, so that the same prices are always stored as the same text. */
function parsePrices(catalog: Product[], rows: SpecialPricesEdit["prices"]): Result<User["specialPrices"]> {
  if (rows.length > maxSpecialPrices) return tooMany;
  // A price may be set for what is out of stock or switched off.
  const everything = catalog.map(
    (product): Product => ({
      ...product,
      status: "available",
      packages: product.packages.map((item) => ({ ...item, isOnSale: true })),
    }),
  );
  const prices = new Map<string, number>();
  for (const [place, row] of rows.entries()) {
    const field = `prices.${place}`;
    const found = findOffer(everything, row);
    if (!found.ok) return { ...found, field };
    const { product, package: item } = found.value;
    const bundle = bundleName({ network: product.network, offer: item.offer });
    const price = parseCedis(row.price);
    if (!price.ok) return invalid(field, `${bundle}: ${price.message}`);
    if ((prices.get(item.id) ?? price.value) !== price.value)
      return invalid(field, `${bundle} has two different prices.`);
    prices.set(item.id, price.value);
  }
  return ok(prices.size > 0 ? Object.fromEntries([...prices].sort()) : null);
}

function toUserPrices(user: User, catalog: Product[]): UserPrices {
  const packages = catalog.flatMap(({ network, packages }) =>
    packages.map((item) => ({
      id: item.id,
      network,
      offer: item.offer,
      isOnSale: item.isOnSale,
      costPesewas: item.costPesewas,
      levelPricePesewas: levelPrice(user.level, item),
      specialPricePesewas: user.specialPrices?.[item.id] ?? null,
      warning: warningOf(user, item),
    })),
  );
  const special = packages.flatMap(({ id, specialPricePesewas: price }) => (price ? `${id} ${price}` : []));
  return { user, packages, version: hashToken(special.sort().join()) };
}

function describeChanges(before: UserPrices, after: UserPrices): string[] {
  return after.packages.flatMap((item, place) => {
    const [from, to] = [before.packages[place], item].map((one) =>
      one?.specialPricePesewas ? formatCedis(one.specialPricePesewas) : "the level's price",
    );
    return from === to ? [] : `${bundleName(item)} from ${from} to ${to}`;
  });
}
