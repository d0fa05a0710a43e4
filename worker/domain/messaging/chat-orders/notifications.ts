import { and, eq, type SQL } from "drizzle-orm";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { topUps } from "#domain/money/top-ups/tables";
import { users } from "#domain/people/accounts/tables";
import { orders } from "#domain/selling/orders/tables";
import type { NoteId } from "#domain/selling/problems/events";
import type { Note } from "#domain/selling/problems/problem";
import { problemNotes } from "#domain/selling/problems/tables";

/** The recipient's columns for a message about money. Join `users`, then `chatLinks` on `isReachable`. */
export const recipientColumns = { balancePesewas: users.balancePesewas, chatId: chatLinks.chatId };

export const isReachable: SQL | undefined = and(
  eq(chatLinks.userId, users.id),
  eq(chatLinks.isBlocked, false),
);

export interface ProblemNotification {
  note: Note;
  order: typeof orders.$inferSelect;
  balancePesewas: number;
  chatId: number;
}

/** A note, with its reader's chat if that can be written to. */
export async function getProblemNotification(
  { db }: Shop,
  { orderReference, number }: NoteId,
): Promise<ProblemNotification | undefined> {
  const { found } = await read(db, {
    found: db
      .select({ note: problemNotes, order: orders, ...recipientColumns })
      .from(problemNotes)
      .innerJoin(orders, eq(orders.reference, problemNotes.orderReference))
      .innerJoin(users, eq(users.id, orders.userId))
      .innerJoin(chatLinks, isReachable)
      .where(and(eq(problemNotes.orderReference, orderReference), eq(problemNotes.number, number))),
  });
  return found[0];
}

export interface TopUpNotification {
  topUp: typeof topUps.$inferSelect;
  balancePesewas: number;
  chatId: number;
}

/** A top-up with its owner's chat, if they have one that can be written to. */
export async function getTopUpNotification(
  { db }: Shop,
  reference: string,
): Promise<TopUpNotification | undefined> {
  const { found } = await read(db, {
    found: db
      .select({ topUp: topUps, ...recipientColumns })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .innerJoin(chatLinks, isReachable)
      .where(eq(topUps.reference, reference)),
  });
  return found[0];
}
