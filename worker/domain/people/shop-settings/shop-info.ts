import { defineNews, defineSetting, type Setting, type Shop } from "#domain/kernel";

/** The shop's public details. An empty field is one that the owner has not set. */
export interface ShopInfo {
  name: string;
  footerCredit: string;
  notice: string;
  momoPhoneNumber: string;
  momoAccountName: string;
  supportChatUrl: string;
  supportEmail: string;
  supportChannelUrl: string;
  supportPhone: string;
  /** As `@name`. */
  telegramChannel: string;
}

export const shopInfoNews = defineNews<ShopInfo>("shopInfo");

export const shopInfo: Setting<ShopInfo> = defineSetting("shop", {
  name: "Cedi Bundles",
  footerCredit: "",
  notice: "",
  momoPhoneNumber: "",
  momoAccountName: "",
  supportChatUrl: "",
  supportEmail: "",
  supportChannelUrl: "",
  supportPhone: "",
  telegramChannel: "",
});

export function getShopInfo(shop: Shop): Promise<ShopInfo> {
  return shopInfo.load(shop.db);
}
