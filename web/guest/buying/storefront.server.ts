import { getDeliveryOutlook, type NetworkNotice, networkNotice } from "#domain/fulfilment/delivery-times";
import { getSupportMenu } from "#domain/messaging/telegram";
import type { PricedProduct } from "#domain/selling/catalog";
import { getGuestShop } from "#domain/selling/guests";
import { type LinkedText, splitLinks } from "#values/linked-text";
import { mapOk, type Result } from "#values/result";
import { storePath } from "#values/store-links";
import type { Visit } from "../../http/route.server";
import { type Brand, brandOf, shopPath } from "../layout/brand";

export type Shelf = PricedProduct & { delivery: NetworkNotice | null };

/** All that the buying page shows, in the shop or in a store. */
export interface Storefront {
  brand: Brand;
  slug: string | undefined;
  notice: LinkedText;
  shelves: Shelf[];
  /** That the shop is closed, or is about to be. */
  hoursWarnings: string[];
  takesOrders: boolean;
  cardFeeBasisPoints: number;
}

/** One round trip. There is a brand even when nothing is sold here, for the page that says so. */
export async function loadStorefront({
  shop,
  params: { slug },
}: Visit): Promise<{ brand: Brand; storefront: Result<Storefront> }> {
  const [found, outlook, seller] = await Promise.all([
    getGuestShop(shop, slug ?? null),
    getDeliveryOutlook(shop),
    getSupportMenu(shop),
  ]);
  const path = slug === undefined ? shopPath : storePath(encodeURIComponent(slug));
  const brand = found.ok ? brandOf(seller, found.value.store) : { ...brandOf(seller, null), path };
  const storefront = mapOk(found, ({ info, store, products, closure, hoursWarnings }) => ({
    brand,
    slug: store?.slug,
    notice: splitLinks((store ?? info).notice),
    shelves: products
      .filter(({ packages }) => packages.length > 0)
      .map((product) => ({ ...product, delivery: networkNotice(outlook, product.network) })),
    hoursWarnings,
    takesOrders: closure?.takesOrders ?? true,
    cardFeeBasisPoints: info.cardFeeBasisPoints,
  }));
  return { brand, storefront };
}
