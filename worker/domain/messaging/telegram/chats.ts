import { and, eq, gt, lt } from "drizzle-orm";
import { commit, type RowsOf, read, type Shop } from "#domain/kernel";
import { type User, userColumns, users } from "#domain/people/accounts";
import { dayMs, minuteMs } from "#values/dates";
import { chatLinks, chatWaits, conversations, seenUpdates } from "./tables";

export interface Sender {
  /** Read afresh for each update, so that a ban or a change of level applies at once. */
  user: User | null;
  conversation: object | null;
}

/** Long enough to fetch a number from another chat. */
const conversationLifeMs = 15 * minuteMs;
/** Telegram gives up on an update after one day. */
const updateMemoryMs = 2 * dayMs;

/** Records an update from a private chat, and returns who sent it and whether it was seen before. */
export async function recordUpdate(
  shop: Shop,
  updateId: number,
  chatId: number,
): Promise<Sender & { isRepeat: boolean }> {
  const { db, now } = shop;
  const { taken, ...found } = await commit(db, [], {
    taken: db
      .insert(seenUpdates)
      .values({ id: updateId, createdAt: now() })
      .onConflictDoNothing()
      .returning(),
    ...senderReads(shop, chatId),
    unblocked: db
      .update(chatLinks)
      .set({ isBlocked: false })
      .where(and(eq(chatLinks.chatId, chatId), eq(chatLinks.isBlocked, true)))
      .returning(),
  });
  return { isRepeat: taken.length === 0, ...toSender(found) };
}

/** Who is in a chat now, for an update that was recorded earlier. */
export async function findSender(shop: Shop, chatId: number): Promise<Sender> {
  return toSender(await read(shop.db, senderReads(shop, chatId)));
}

function senderReads({ db, now }: Shop, chatId: number) {
  return {
    linked: db
      .select(userColumns)
      .from(chatLinks)
      .innerJoin(users, eq(users.id, chatLinks.userId))
      .where(eq(chatLinks.chatId, chatId)),
    open: db
      .select({ state: conversations.state })
      .from(conversations)
      .where(and(eq(conversations.chatId, chatId), gt(conversations.expiresAt, now()))),
  };
}

function toSender({ linked, open }: RowsOf<ReturnType<typeof senderReads>>): Sender {
  return { user: linked[0] ?? null, conversation: open[0]?.state ?? null };
}

export async function setConversation(
  { db, now }: Shop,
  chatId: number,
  state: object | null,
): Promise<void> {
  if (!state) return void (await db.delete(conversations).where(eq(conversations.chatId, chatId)));
  const set = { state, expiresAt: now() + conversationLifeMs };
  await db
    .insert(conversations)
    .values({ chatId, ...set })
    .onConflictDoUpdate({ target: conversations.chatId, set });
}

export async function markBlocked({ db }: Shop, chatId: number): Promise<void> {
  await db.update(chatLinks).set({ isBlocked: true }).where(eq(chatLinks.chatId, chatId));
}

export async function isBlocked({ db }: Shop, chatId: number): Promise<boolean> {
  const [link] = await db.select().from(chatLinks).where(eq(chatLinks.chatId, chatId));
  return link?.isBlocked ?? false;
}

export async function pruneChats({ db, now }: Shop): Promise<void> {
  await commit(db, [
    db.delete(conversations).where(lt(conversations.expiresAt, now())),
    db.delete(seenUpdates).where(lt(seenUpdates.createdAt, now() - updateMemoryMs)),
    db.delete(chatWaits).where(lt(chatWaits.lastTurnAt, now())),
  ]);
}
