import { ok, type Result } from "#values/result";
import type { User } from "../accounts/user";
import { catalogQuery, type Product, toCatalog } from "../catalog/catalog";
import { type PricedProduct, priceProduct } from "../catalog/price-list";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { type ReadList, readOrderList } from "../order-lists/read-list";
import { scanLine } from "../order-lists/scan-line";
import { buyingIsOff, chatBuying } from "../telegram/buying-switch";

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
): Promise<Result<ReadList>> {
  const catalog = await catalogInChat(shop);
  if (!catalog.ok) return catalog;
  const [network = null] = scanLine(caption).networks;
  return readOrderList(list, { network, catalog: catalog.value });
}

export async function catalogInChat({ db }: Shop): Promise<Result<Product[]>> {
  const { saved, rows } = await read(db, { saved: chatBuying.query(db), rows: catalogQuery(db) });
  return chatBuying.from(saved).isOn ? ok(toCatalog(rows)) : buyingIsOff;
}
