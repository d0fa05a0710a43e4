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
import { bundleKey, type ParsedList, readOrderList, scanLine } from "#domain/selling/order-lists";
import { groupBy } from "#values/group-by";
import { ok, type Result } from "#values/result";
import { plural } from "#values/text";
import { linesOrderedFrom } from "./draft";
import type { Paste } from "./pastes";
import { readPaste } from "./read-paste";
import type { DraftLine } from "./tables";

const orderedOtherwise = "Part of this message, read alone, already ordered another bundle for this number.";

/** What this buyer may choose from in chat, at their own prices. */
export async function getChoices(shop: Shop, buyer: User): Promise<Result<PricedProduct[]>> {
  const catalog = await catalogInChat(shop);
  return catalog.ok ? ok(catalog.value.map((product) => priceProduct(buyer, product))) : catalog;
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

/** The orders that a message asks for, less any that were confirmed before all of its parts had arrived. */
export async function readPastedOrders(
  shop: Shop,
  buyer: User,
  paste: Paste & { parts: readonly string[] },
): Promise<Result<ParsedList>> {
  const [catalog, ordered] = await Promise.all([
    catalogInChat(shop),
    paste.isLong ? linesOrderedFrom(shop, buyer, paste) : [],
  ]);
  if (!catalog.ok) return catalog;
  const list = await readPaste(paste.parts, { network: null, catalog: catalog.value });
  return list.ok && ordered.length > 0 ? ok(without(ordered, list.value)) : list;
}

function without(ordered: DraftLine[], list: ParsedList): ParsedList {
  const unmatched = groupBy(ordered, bundleKey);
  const rest = list.rows.filter((row) => !unmatched.get(bundleKey(row))?.pop());
  const misread = new Set<string | null>([...unmatched.values()].flat().map(({ receiver }) => receiver));
  const count = list.rows.length - rest.length;
  const notice = `Left out: ${plural(count, "bundle")} that you already ordered from part of this message.`;
  return {
    rows: rest.map((row) => (misread.has(row.receiver) ? { ...row, problem: orderedOtherwise } : row)),
    leftOut: count > 0 ? [notice, ...list.leftOut] : list.leftOut,
  };
}

async function catalogInChat({ db }: Shop): Promise<Result<Product[]>> {
  const { saved, rows } = await read(db, { saved: chatBuying.query(db), rows: catalogQuery(db) });
  return chatBuying.from(saved).isOn ? ok(toCatalog(rows)) : buyingIsOff;
}
