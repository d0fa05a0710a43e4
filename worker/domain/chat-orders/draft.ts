import { and, eq, lt, type SQL } from "drizzle-orm";
import { minuteMs } from "#values/dates";
import { sumOf } from "#values/money";
import { allOk, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { banned } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { loadCatalog } from "../catalog/catalog";
import { commit, type Read, read } from "../core/batch";
import { newId } from "../core/random";
import type { Database, Shop } from "../core/shop";
import { refusalOf } from "../hours/closure";
import { previewRows } from "../order-lists/preview";
import { type OrderLine, priceLines } from "../orders/price-lines";
import { quoteOrder } from "../orders/quote";
import { watchLifeMs } from "../outbox/watch";
import { isChatBuyingOn } from "../telegram/buying-switch";
import { type DraftLine, drafts } from "./tables";

export type Draft = typeof drafts.$inferSelect;
type Terms = Pick<Draft, "lines" | "totalPesewas" | "warnings" | "note" | "expiresAt">;

/** Past this, a Confirm is more likely a slip while scrolling back than a wish to buy. */
export const draftLifeMs = 10 * minuteMs;

export const noSuchDraft: Refusal = refuse(
  "not_found",
  "That button no longer works. Send /buy to start again.",
);
export const buyingIsOff: Refusal = refuse("forbidden", "Buying in this chat is switched off.");

/** Prices the lines for this buyer and stores them for a Confirm. It reserves nothing. */
export async function draftOrder(
  shop: Shop,
  buyer: User,
  lines: readonly OrderLine[],
): Promise<Result<Draft>> {
  const terms = await termsFor(shop, buyer, lines);
  if (!terms.ok) return terms;
  const row = {
    ...terms.value,
    id: newId(shop.random),
    userId: buyer.id,
    version: 1,
    state: "open" as const,
  };
  const { found } = await commit(shop.db, [shop.db.insert(drafts).values(row)], {
    found: ownDraft(shop.db, buyer.id, row.id),
  });
  return oneDraft(found);
}

/** Prices an open draft afresh, under a new version. One that has left `open` comes back as it is. */
export async function renewDraft(shop: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  const draft = await findDraft(shop, buyer, id);
  if (!draft.ok || draft.value.state !== "open") return draft;
  const terms = await termsFor(shop, buyer, draft.value.lines);
  if (!terms.ok) return terms;
  const { version } = draft.value;
  return changeOpenDraft(
    shop,
    buyer,
    id,
    { ...terms.value, version: version + 1 },
    eq(drafts.version, version),
  );
}

/** A draft that was paid for first comes back as it is. */
export function cancelDraft(shop: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  return changeOpenDraft(shop, buyer, id, { state: "cancelled" });
}

export async function findDraft({ db }: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  return oneDraft((await read(db, { found: ownDraft(db, buyer.id, id) })).found);
}

export function ownDraft(db: Database, userId: string, id: string): Read<Draft[]> {
  return db
    .select()
    .from(drafts)
    .where(and(eq(drafts.id, id), eq(drafts.userId, userId)));
}

export function oneDraft([draft]: Draft[]): Result<Draft> {
  return draft ? ok(draft) : noSuchDraft;
}

export async function pruneDrafts({ db, now }: Shop): Promise<void> {
  await db.delete(drafts).where(lt(drafts.expiresAt, now() - watchLifeMs));
}

async function changeOpenDraft(
  { db }: Shop,
  buyer: User,
  id: string,
  change: Partial<Draft>,
  unchanged?: SQL,
): Promise<Result<Draft>> {
  const open = and(eq(drafts.id, id), eq(drafts.userId, buyer.id), eq(drafts.state, "open"), unchanged);
  const write = db.update(drafts).set(change).where(open);
  return oneDraft((await commit(db, [write], { found: ownDraft(db, buyer.id, id) })).found);
}

async function termsFor(shop: Shop, buyer: User, lines: readonly OrderLine[]): Promise<Result<Terms>> {
  if (buyer.status === "Banned") return banned;
  const [isOn, quoted] = await Promise.all([isChatBuyingOn(shop), quoteLines(shop, buyer, lines)]);
  if (!isOn) return buyingIsOff;
  return mapOk(quoted, ({ priced, warnings, note }) => ({
    lines: priced.map(({ network, offer, receiver }) => ({ network, offer, receiver })),
    totalPesewas: sumOf(priced, (line) => line.pricePesewas),
    warnings,
    note,
    expiresAt: shop.now() + draftLifeMs,
  }));
}

type Quoted = Pick<Terms, "warnings" | "note"> & { priced: (DraftLine & { pricePesewas: number })[] };

async function quoteLines(shop: Shop, buyer: User, lines: readonly OrderLine[]): Promise<Result<Quoted>> {
  const [first, ...others] = lines;
  if (!first) return refuse("invalid_input", "There is nothing to buy.");
  if (others.length === 0) {
    return mapOk(await quoteOrder(shop, buyer, first), (quote) => ({ ...quote, priced: [quote] }));
  }
  const rows = lines.map((line, place) => ({ ...line, line: place + 1, text: "" }));
  const [catalog, preview] = await Promise.all([loadCatalog(shop.db), previewRows(shop, buyer, rows)]);
  const closed = preview.ok && refusalOf(preview.value.closure);
  if (closed) return closed;
  return mapOk(allOk({ priced: priceLines(catalog, buyer.level, lines), preview }), (found) => ({
    priced: found.priced,
    warnings: [
      ...found.preview.warnings,
      ...found.preview.rows.flatMap(({ line, warnings }) =>
        warnings.map((warning) => `Line ${line}: ${warning}`),
      ),
    ],
    note: found.preview.notes.join("\n"),
  }));
}
