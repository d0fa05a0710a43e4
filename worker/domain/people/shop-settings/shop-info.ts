import { defineNews, defineSetting, type Setting, type Shop } from "#domain/kernel";
import { defaultLook } from "#values/look";
import type { MomoPayee } from "#values/send-money";

const defaults = {
  name: "Cedi Bundles",
  ...defaultLook,
  footerCredit: "",
  notice: "",
  momoPhoneNumber: "",
  momoAccountName: "",
  /** As last saved for each network, the main one first. Read them with `momoPayees`. */
  momoAccounts: [] as MomoPayee[],
  minTopUpPesewas: 5_000,
  cardFeeBasisPoints: 300,
  supportChatUrl: "",
  supportEmail: "",
  supportChannelUrl: "",
  supportPhone: "",
  /** As `@name`. */
  telegramChannel: "",
};

/** The shop's public details. An empty field is one that the owner has not set. */
export type ShopInfo = typeof defaults;

export const shopInfo: Setting<ShopInfo> = defineSetting("shop", defaults);
export const shopInfoNews = defineNews<ShopInfo>("shopInfo");

export function getShopInfo(shop: Shop): Promise<ShopInfo> {
  return shopInfo.load(shop.db);
}
