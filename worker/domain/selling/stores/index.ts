// Agents' stores: their links and selling prices, and the price that a guest pays.

export { checkPrices, checkPricesWrites, costRosePastPrice } from "./check-prices";
export { getStoreRules, type StoreRules, setStoreRules } from "./edit-settings";
export { getOwnStore, type OwnStore, type SavedStore, type StoreDetails } from "./own-store";
export {
  type SellingPrices,
  type StorePackage,
  type StoreProduct,
  sellingPriceOf,
  sellingPricesQuery,
  type UnderpricedBundle,
  underpricedBundles,
} from "./pricing";
export type { StoreEdit } from "./revise-store";
export { saveStore } from "./save-store";
export { storeSettings } from "./settings";
export {
  type PublicStore,
  type StoreStatus,
  statusOf,
  storeById,
  storeStatuses,
  toPublicStore,
} from "./store";
export {
  getStorefront,
  priceSale,
  type SalePrice,
  type Storefront,
  type StorefrontRows,
  storefrontReads,
  toStorefront,
} from "./storefront";
export { restoreStore, suspendStore } from "./suspend-store";
