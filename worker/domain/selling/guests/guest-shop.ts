import { read, type Shop } from "#domain/kernel";
import { type ShopInfo, shopInfo } from "#domain/people/shop-settings";
import { takesCards } from "#domain/selling/checkout";
import { type Closure, closureAt, hoursWarnings, openingHours } from "#domain/selling/hours";
import { type Storefront, storefrontReads, storeSettings, toStorefront } from "#domain/selling/stores";
import { mapOk, type Refusal, type Result, refuse } from "#values/result";

/** All that a guest's buying page shows. */
export interface GuestShop extends Storefront {
  /** The shop, which is the seller in every store. */
  info: ShopInfo;
  closure: Closure | null;
  /** That the shop is closed, or is about to be. */
  hoursWarnings: string[];
}

export const guestsNotOffered: Refusal = refuse(
  "card_not_offered",
  "This shop sells only to people who are signed in.",
);

/** A `slug` of null means the shop's own page. */
export async function getGuestShop(shop: Shop, slug: string | null): Promise<Result<GuestShop>> {
  const { db } = shop;
  if (!takesCards(shop)) return guestsNotOffered;
  const rows = await read(db, {
    ...storefrontReads(db, slug),
    info: shopInfo.query(db),
    hours: openingHours.query(db),
  });
  const hours = openingHours.from(rows.hours);
  return mapOk(toStorefront(rows), (storefront) => ({
    ...storefront,
    info: shopInfo.from(rows.info),
    closure: closureAt(hours, shop.now()),
    hoursWarnings: hoursWarnings(hours, shop.now()),
  }));
}

/** Whether the shop's own page sells to guests. */
export async function offersGuests(shop: Shop): Promise<boolean> {
  return takesCards(shop) && (await storeSettings.load(shop.db)).allowsGuests;
}
