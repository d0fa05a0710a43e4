// Telegram's apps send a long paste as several messages, and nothing marks them as belonging together.
// Only their lengths and times show it.

import { and, eq, lt, notInArray } from "drizzle-orm";
import { among, commit, type Database, hashToken, type Shop } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { assert } from "#values/assert";
import { minuteMs } from "#values/dates";
import { answerPasteJob } from "./jobs";
import { chatTexts } from "./tables";

/** One text as its writer sent it: a single message, or the messages that Telegram split it into. */
export interface Paste {
  chatId: number;
  /** In the order written. */
  messageIds: number[];
  /** It has several parts or is long enough to have more, so it is not answered at once. */
  isLong: boolean;
  /** Its last part is so close to the limit that another may still come. */
  mayContinue: boolean;
  /** It came soon after a long message, but too late to be treated as part of it. */
  mayBeContinuation: boolean;
}

export interface ChatText {
  chatId: number;
  messageId: number;
  /** Who first wrote it, if it was forwarded. */
  author: string | undefined;
  sentAt: number;
  length: number;
  /** The Telegram message, which `nextHeldPaste` returns. */
  message: object;
}

type Part = Omit<typeof chatTexts.$inferSelect, "sealed">;

export const maxMessageLength = 4096;
/** Telegram Desktop prefers to cut at an empty line, anywhere in the second half of a message. */
const shortestPart = maxMessageLength / 2;
/** The other apps cut within a line of the limit. */
const shortestFullPart = maxMessageLength - 300;
/** Allows for the spaces and line breaks that are trimmed at a cut. */
const mostTrimmed = 8;

/** An app sends all the parts at once. A full part makes more likely, so it allows for a slow network. */
const longestGapMs = { afterFull: 10_000, otherwise: 3000 };
/** How long to wait for more. Even after a short last part, one before it may still be on its way. */
const quietMs = { afterLong: 3000, otherwise: 1000 };
const lateRestMs = 2 * minuteMs;
/** Covers several of Telegram's retries of a webhook. */
const textLifeMs = 10 * minuteMs;

/**
 * Stores a message, and returns the paste that it belongs to. A long paste is held for the `chat_paste` job.
 * `isNew` is false for a message that was stored before.
 */
export async function storeText(
  shop: Shop,
  { message, author, ...text }: ChatText,
): Promise<Paste & { isNew: boolean }> {
  const { db, now, vault } = shop;
  const { chatId, messageId } = text;
  const row = {
    ...text,
    author: author && hashToken(author),
    sealed: vault.seal(JSON.stringify(message)),
    createdAt: now(),
  };
  const { added, parts } = await commit(db, [], {
    added: db.insert(chatTexts).values(row).onConflictDoNothing().returning({ id: chatTexts.messageId }),
    parts: partsIn(db, chatId),
  });
  const paste = { ...pasteContaining(messageId, parts), isNew: added.length > 0 };
  if (paste.isLong && paste.isNew) {
    const hold = db
      .update(chatTexts)
      .set({ isHeld: true })
      .where(textsOf(chatId, [messageId]));
    await commit(db, [hold, ...jobWrites(shop, answerPasteJob, [chatId], quietMs.otherwise)]);
  }
  return paste;
}

/** The chat's first held paste, with its messages and how much longer it must wait for further parts. */
export async function nextHeldPaste(
  { db, now, vault }: Shop,
  chatId: number,
): Promise<{ paste: Paste; waitMs: number; messages: unknown[] } | undefined> {
  const all = await db
    .select()
    .from(chatTexts)
    .where(eq(chatTexts.chatId, chatId))
    .orderBy(chatTexts.messageId);
  const held = all.find(({ isHeld }) => isHeld);
  if (!held) return undefined;
  const paste = pasteContaining(held.messageId, all);
  const parts = all.filter(({ messageId }) => paste.messageIds.includes(messageId));
  const quiet = (parts.at(-1)?.length ?? 0) >= shortestPart ? quietMs.afterLong : quietMs.otherwise;
  return {
    paste,
    waitMs: Math.max(...parts.map(({ createdAt }) => createdAt)) + quiet - now(),
    messages: parts.map(({ sealed }) => JSON.parse(vault.open(sealed))),
  };
}

export async function markAnswered({ db }: Shop, { chatId, messageIds }: Paste): Promise<void> {
  await db.update(chatTexts).set({ isHeld: false }).where(textsOf(chatId, messageIds));
}

/** Whether another part has arrived since the paste was read. */
export async function hasGrown({ db }: Shop, { chatId, messageIds }: Paste): Promise<boolean> {
  const parts = await partsIn(db, chatId);
  return pasteContaining(Math.min(...messageIds), parts).messageIds.length > messageIds.length;
}

/** Deletes old texts, except in a chat with a held one, so that a paste delayed by an outage loses no part. */
export async function pruneTexts({ db, now }: Shop): Promise<void> {
  const { chatId, createdAt, isHeld } = chatTexts;
  const busy = db.select({ chatId }).from(chatTexts).where(eq(isHeld, true));
  await db.delete(chatTexts).where(and(lt(createdAt, now() - textLifeMs), notInArray(chatId, busy)));
}

function partsIn(db: Database, chatId: number) {
  const { messageId, author, sentAt, length, isHeld, createdAt } = chatTexts;
  return db
    .select({ chatId: chatTexts.chatId, messageId, author, sentAt, length, isHeld, createdAt })
    .from(chatTexts)
    .where(eq(chatTexts.chatId, chatId))
    .orderBy(messageId);
}

function textsOf(chatId: number, messageIds: number[]): ReturnType<typeof and> {
  return and(eq(chatTexts.chatId, chatId), among(chatTexts.messageId, messageIds));
}

/** The paste that contains this message: it and its neighbours, as far as each continues the one before. */
function pasteContaining(messageId: number, all: readonly Part[]): Paste {
  let from = all.findIndex((part) => part.messageId === messageId);
  let to = from;
  while (continues(all[from - 1], all[from])) from--;
  while (continues(all[to], all[to + 1])) to++;
  const [before, first, last] = [all[from - 1], all[from], all[to]];
  assert(first && last, "the message is stored");
  return {
    chatId: first.chatId,
    messageIds: all.slice(from, to + 1).map((part) => part.messageId),
    isLong: first.length >= shortestPart,
    mayContinue: isFull(last),
    mayBeContinuation: continues(before, first, lateRestMs),
  };
}

function continues(before: Part | undefined, next: Part | undefined, withinMs?: number): boolean {
  if (!before || !next || before.length < shortestPart) return false;
  const wouldHaveFitted = before.length + mostTrimmed + next.length <= maxMessageLength;
  const gapMs = withinMs ?? (isFull(before) ? longestGapMs.afterFull : longestGapMs.otherwise);
  return !wouldHaveFitted && before.author === next.author && Math.abs(next.sentAt - before.sentAt) <= gapMs;
}

function isFull({ length }: Part): boolean {
  return length >= shortestFullPart;
}
