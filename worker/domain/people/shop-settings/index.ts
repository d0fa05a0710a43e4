// The shop's name, notice and support links.

export * from "./edit-shop-info";
export { getShopInfo, type ShopInfo, shopInfo, shopInfoNews } from "./shop-info";
export { type SupportEntry, supportEntries } from "./support";
