import { read, type Shop } from "#domain/kernel";
import { type ShopInfo, type SupportEntry, shopInfo, supportEntries } from "#domain/people/shop-settings";
import { botIdentity, chatLink, knownUsername } from "./identity";

/** The shop's info with its Support menu, whose chat is the bot unless the owner set another. One round trip. */
export async function getSupportMenu(shop: Shop): Promise<{ info: ShopInfo; support: SupportEntry[] }> {
  const { db } = shop;
  const found = await read(db, { info: shopInfo.query(db), identity: botIdentity.query(db) });
  const info = shopInfo.from(found.info);
  const username = knownUsername(shop, botIdentity.from(found.identity));
  return { info, support: supportEntries(info, username ? chatLink(shop, username, "support") : "") };
}
