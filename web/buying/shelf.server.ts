import { getDeliveryOutlook, networkNotice } from "#domain/fulfilment/delivery-times";
import type { Shop } from "#domain/kernel";
import { refuseBuyer, type User } from "#domain/people/accounts";
import { getPriceList } from "#domain/selling/catalog";
import { imageAddress } from "#values/images";
import type { ShelfProduct } from "./product-card";

interface Shelf {
  products: ShelfProduct[];
  /** Why this buyer cannot buy now. */
  closedSign: string | undefined;
}

export async function loadShelf(shop: Shop, buyer: User): Promise<Shelf> {
  const [priced, outlook] = await Promise.all([getPriceList(shop, buyer), getDeliveryOutlook(shop)]);
  const products = priced.map(({ network, status, imageId, packages }) => ({
    network,
    image: imageAddress(imageId),
    offers:
      status === "available" ? packages.map(({ offer, pricePesewas }) => ({ offer, pricePesewas })) : [],
    delivery: networkNotice(outlook, network),
  }));
  return { products, closedSign: (refuseBuyer(buyer) ?? outlook.closure)?.message };
}
