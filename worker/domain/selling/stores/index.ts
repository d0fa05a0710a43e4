// Agents' stores: their links and selling prices, and the price that a guest pays.

export { linkHoldDays } from "./links";
export { getOwnStore, type OwnStore, type StoreDetails } from "./own-store";
export {
  type SellingPrices,
  type StorePackage,
  type StoreProduct,
  sellingPriceOf,
  sellingPricesQuery,
} from "./pricing";
export { maxStoreNameLength, maxStoreNoticeLength, type StoreEdit, type TypedPrice } from "./revise-store";
export { saveStore } from "./save-store";
export { type StoreSettings, storeSettings } from "./settings";
export { type PublicStore, type StoreStatus, storeById, toPublicStore } from "./store";
export {
  getStorefront,
  priceSale,
  type SalePrice,
  type Storefront,
  type StorefrontRows,
  storefrontReads,
  toStorefront,
} from "./storefront";
