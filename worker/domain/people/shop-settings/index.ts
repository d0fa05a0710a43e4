// The shop's name, notice and support links.

export {
  maxNoticeLength,
  setMomoDetails,
  setNotice,
  setShopName,
  setSupport,
  setTelegramChannel,
} from "./edit-shop-info";
export { getShopInfo, type ShopInfo, shopInfo, shopInfoNews } from "./shop-info";
export { type SupportEntry, supportEntries } from "./support";
