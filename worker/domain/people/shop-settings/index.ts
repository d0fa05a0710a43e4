// The shop's name, notice, support links and terms of payment.

export * from "./edit-shop-info";
export { describePayees, momoPayees, setMomoPayees } from "./momo-payees";
export { setPaymentTerms } from "./payment-terms";
export { type Saved, saveShopInfo } from "./save-shop-info";
export { getShopInfo, type ShopInfo, shopInfo, shopInfoNews } from "./shop-info";
export { type SupportEntry, supportEntries } from "./support";
