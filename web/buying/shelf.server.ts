import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { getPriceList } from "#domain/selling/catalog";
import { imageAddress } from "#values/images";
import type { ShelfProduct } from "./product-card";

export async function loadShelf(shop: Shop, buyer: User): Promise<ShelfProduct[]> {
  return (await getPriceList(shop, buyer)).map(({ network, status, imageId, packages }) => ({
    network,
    image: imageAddress(imageId),
    offers:
      status === "available" ? packages.map(({ offer, pricePesewas }) => ({ offer, pricePesewas })) : [],
  }));
}
