import { read, type Shop } from "#domain/kernel";
import { buyingIsOff, chatBuying } from "#domain/messaging/telegram";
import type { User } from "#domain/people/accounts";
import {
  catalogQuery,
  type PricedProduct,
  type Product,
  priceProduct,
  toCatalog,
} from "#domain/selling/catalog";
import { type ParsedList, readOrderList, scanLine } from "#domain/selling/order-lists";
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
