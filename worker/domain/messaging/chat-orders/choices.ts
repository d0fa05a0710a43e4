import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { buyingIsOff, chatBuying } from "#domain/messaging/telegram/buying-switch";
import type { User } from "#domain/people/accounts/user";
import { catalogQuery, type Product, toCatalog } from "#domain/selling/catalog/catalog";
import { type PricedProduct, priceProduct } from "#domain/selling/catalog/price-list";
import { type ParsedList, readOrderList } from "#domain/selling/order-lists/read-list";
import { scanLine } from "#domain/selling/order-lists/scan-line";
import { ok, type Result } from "#values/result";

/** What this buyer may choose from in chat, at their own prices. */
export async function getChoices(shop: Shop, buyer: User): Promise<Result<PricedProduct[]>> {
  const catalog = await catalogInChat(shop);
  return catalog.ok ? ok(catalog.value.map((product) => priceProduct(buyer.level, product))) : catalog;
}

/** The orders that a chat message or file asks for. A file's caption may name its network. */
export async function readChatOrders(
  shop: Shop,
  list: string | Uint8Array,
  caption = "",
): Promise<Result<ParsedList>> {
  const catalog = await catalogInChat(shop);
  if (!catalog.ok) return catalog;
  const [network = null] = scanLine(caption).networks;
  return readOrderList(list, { network, catalog: catalog.value });
}

export async function catalogInChat({ db }: Shop): Promise<Result<Product[]>> {
  const { saved, rows } = await read(db, { saved: chatBuying.query(db), rows: catalogQuery(db) });
  return chatBuying.from(saved).isOn ? ok(toCatalog(rows)) : buyingIsOff;
}
