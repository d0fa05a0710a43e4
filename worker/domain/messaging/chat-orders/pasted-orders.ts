import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { bundleKey, type ParsedList } from "#domain/selling/order-lists";
import { groupBy } from "#values/group-by";
import { ok, type Result } from "#values/result";
import { plural } from "#values/text";
import { catalogInChat } from "./choices";
import { linesOrderedFrom } from "./draft";
import type { Paste } from "./pastes";
import { readPaste } from "./read-paste";
import type { DraftLine } from "./tables";

const orderedOtherwise = "Part of this message, read alone, already ordered another bundle for this number.";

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
