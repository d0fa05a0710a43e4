import { and, eq, gt, inArray, isNull, lt, type SQL, sql } from "drizzle-orm";
import { among, commit, type Database, newId, type Read, read, type Shop, type Write } from "#domain/kernel";
import { watchLifeMs } from "#domain/kernel/outbox";
import type { User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import type { Paste } from "./pastes";
import { quoteDraft, type RequestedLine } from "./quote-draft";
import { type DraftLine, drafts } from "./tables";

export type Draft = typeof drafts.$inferSelect;

export const noSuchDraft: Refusal = refuse(
  "not_found",
  "That button no longer works. Send /buy to start again.",
);

/** Prices the lines for this buyer and stores them for a Confirm. It reserves nothing. */
export async function draftOrder(
  shop: Shop,
  buyer: User,
  lines: readonly RequestedLine[],
  origin: Partial<Pick<Draft, "remarks" | "sourceMessageId">> = {},
): Promise<Result<Draft>> {
  const terms = await quoteDraft(shop, buyer, lines);
  if (!terms.ok) return terms;
  const id = newId(shop.random);
  const row = { ...terms.value, ...origin, id, userId: buyer.id, version: 1, state: "open" as const };
  return commitDraft(shop, buyer, id, [shop.db.insert(drafts).values(row)]);
}

/** Prices an open draft again, under a new version. A draft that is no longer open is returned unchanged. */
export async function renewDraft(shop: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  const draft = await findDraft(shop, buyer, id);
  if (!draft.ok || draft.value.state !== "open") return draft;
  const terms = await quoteDraft(shop, buyer, draft.value.lines);
  if (!terms.ok) return terms;
  const { version } = draft.value;
  const write = shop.db.update(drafts).set({ ...terms.value, version: version + 1 });
  return commitDraft(shop, buyer, id, [
    write.where(and(isOwnAndOpen(buyer, id), eq(drafts.version, version))),
  ]);
}

/** Cancels an open draft. One that was already paid for is returned unchanged. */
export function cancelDraft(shop: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  const write = shop.db.update(drafts).set({ state: "cancelled" }).where(isOwnAndOpen(buyer, id));
  return commitDraft(shop, buyer, id, [write]);
}

/**
 * Cancels all of this buyer's open drafts, and returns them newest first. A card link cannot be cancelled, so
 * it also says whether the buyer has a recent one that has bought nothing yet.
 */
export async function cancelOpenDrafts(
  { db, now }: Shop,
  buyer: User,
): Promise<{ cancelled: Draft[]; hasCardLink: boolean }> {
  const own = eq(drafts.userId, buyer.id);
  const { cancelled, linked } = await read(db, {
    // The text matches the partial index `chat_drafts_open`, so SQLite uses it.
    cancelled: db.update(drafts).set({ state: "cancelled" }).where(and(own, sql`state = 'open'`)).returning(),
    linked: db
      .select({ id: drafts.id })
      .from(drafts)
      .where(and(gt(drafts.expiresAt, now()), own, eq(drafts.state, "card"), isNull(drafts.lot))),
  });
  return { cancelled: cancelled.sort((a, b) => b.expiresAt - a.expiresAt), hasCardLink: linked.length > 0 };
}

/** Cancels and returns the open drafts that were read from any part of this paste. */
export function withdrawDrafts(shop: Shop, buyer: User, paste: Paste): Promise<Draft[]> {
  const open = and(isFromPaste(shop, buyer, paste), eq(drafts.state, "open"));
  return shop.db.update(drafts).set({ state: "cancelled" }).where(open).returning();
}

/** The lines from any part of this paste that were already paid for or given a card link. */
export async function linesOrderedFrom(shop: Shop, buyer: User, paste: Paste): Promise<DraftLine[]> {
  const ordered = and(isFromPaste(shop, buyer, paste), inArray(drafts.state, ["wallet", "card"]));
  const found = await shop.db.select({ lines: drafts.lines }).from(drafts).where(ordered);
  return found.flatMap(({ lines }) => lines);
}

/** Records which message holds an open draft's buttons, so that they can be removed later. */
export async function noteDraftMessage(
  { db }: Shop,
  { id }: Draft,
  where: { chatId: number; messageId: number },
): Promise<void> {
  await db
    .update(drafts)
    .set(where)
    .where(and(eq(drafts.id, id), eq(drafts.state, "open")));
}

export function findDraft(shop: Shop, buyer: User, id: string): Promise<Result<Draft>> {
  return commitDraft(shop, buyer, id, []);
}

export function ownDraft(db: Database, userId: string, id: string): Read<Draft[]> {
  return db
    .select()
    .from(drafts)
    .where(and(eq(drafts.id, id), eq(drafts.userId, userId)));
}

/** Commits the writes, and gives the buyer's draft as it then stands. */
export async function commitDraft(
  { db }: Shop,
  buyer: User,
  id: string,
  writes: Write[],
): Promise<Result<Draft>> {
  const { found } = await commit(db, writes, { found: ownDraft(db, buyer.id, id) });
  return found[0] ? ok(found[0]) : noSuchDraft;
}

export async function pruneDrafts({ db, now }: Shop): Promise<void> {
  await db.delete(drafts).where(lt(drafts.expiresAt, now() - watchLifeMs));
}

/** Matches the drafts that were read from this paste. The time limit lets SQLite use the expiry index. */
function isFromPaste({ now }: Shop, buyer: User, { messageIds }: Paste): SQL | undefined {
  const isRecent = gt(drafts.expiresAt, now() - dayMs);
  return and(isRecent, eq(drafts.userId, buyer.id), among(drafts.sourceMessageId, messageIds));
}

function isOwnAndOpen(buyer: User, id: string): SQL | undefined {
  return and(eq(drafts.id, id), eq(drafts.userId, buyer.id), eq(drafts.state, "open"));
}
