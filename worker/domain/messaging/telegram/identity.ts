import { commit, defineSetting, read, type Shop } from "#domain/kernel";
import { type ShopInfo, type SupportEntry, shopInfo, supportEntries } from "#domain/people/shop-settings";
import { telegramPort } from "./port";

export interface BotIdentity {
  username: string;
  /** The fingerprint of the token and commands when the username was fetched. */
  fingerprint: string;
  /** The fingerprint at the time that the commands were registered. */
  registered: string;
}

export const botIdentity = defineSetting<BotIdentity>("bot_identity", {
  username: "",
  fingerprint: "",
  registered: "",
});

/** The stored username. Null if the shop has no bot, or has not fetched it for the current token. */
export function knownUsername(shop: Shop, stored: BotIdentity): string | null {
  return stored.fingerprint === telegramPort.of(shop)?.fingerprint ? stored.username : null;
}

/** As `knownUsername`, but asks Telegram when it is not known. */
export async function botUsername(shop: Shop): Promise<string | null> {
  const telegram = telegramPort.of(shop);
  if (!telegram) return null;
  const known = knownUsername(shop, await botIdentity.load(shop.db));
  if (known) return known;
  const username = await telegram.username();
  if (username)
    await commit(shop.db, [botIdentity.change(shop.db, { username, fingerprint: telegram.fingerprint })]);
  return username;
}

/** Fetches the username and registers the commands, once for each token. The next sweep retries what fails. */
export async function setUpBot(shop: Shop): Promise<void> {
  const telegram = telegramPort.of(shop);
  if (!telegram) return;
  const stored = await botIdentity.load(shop.db);
  if (!knownUsername(shop, stored) && !(await botUsername(shop))) return;
  if (stored.registered !== telegram.fingerprint && (await telegram.registerCommands()))
    await commit(shop.db, [botIdentity.change(shop.db, { registered: telegram.fingerprint })]);
}

/** Opens the bot in Telegram, which then sends it `/start <payload>`. */
export function deepLink(username: string, payload: string): string {
  return `https://t.me/${username}?start=${payload}`;
}

/** The same for a page's link, which in the sandbox leads to the sandbox's chat. */
export function chatLink(shop: Shop, username: string, payload: string): string {
  const chatUrl = telegramPort.of(shop)?.chatUrl;
  return chatUrl ? `${chatUrl}?start=${payload}` : deepLink(username, payload);
}

/** The shop's info with its Support menu, whose chat is the bot unless the owner set another. One round trip. */
export async function getSupportMenu(shop: Shop): Promise<{ info: ShopInfo; support: SupportEntry[] }> {
  const { db } = shop;
  const found = await read(db, { info: shopInfo.query(db), identity: botIdentity.query(db) });
  const info = shopInfo.from(found.info);
  const username = knownUsername(shop, botIdentity.from(found.identity));
  return { info, support: supportEntries(info, username ? chatLink(shop, username, "support") : "") };
}
