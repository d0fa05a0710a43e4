// Products, their bundles and the price for each level.

export {
  anyCustomer,
  type Buyer,
  catalogQuery,
  type Package,
  type Product,
  priceFor,
  productNews,
  toCatalog,
} from "./catalog";
export { findOffer } from "./find-offer";
export { type ChosenImage, deleteImageWrite, findImage, imageWrites, newImage } from "./images";
export { withNewSize } from "./new-size";
export * from "./price-list";
export { pricePerGb, type RepricedPackage } from "./price-per-gb";
export type { ProductEdit } from "./revise-product";
export { blankProduct, catalogEditWrites, createProduct, productSaved, updateProduct } from "./save-product";
export { type DoubtfulPrices, getDoubtfulPrices } from "./special-price-warnings";
export * from "./special-prices";
