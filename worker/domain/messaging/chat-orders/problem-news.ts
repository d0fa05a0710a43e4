import { and, eq } from "drizzle-orm";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { users } from "#domain/people/accounts/tables";
import { orders } from "#domain/selling/orders/tables";
import type { NoteId } from "#domain/selling/problems/events";
import type { Note } from "#domain/selling/problems/problem";
import { problemNotes } from "#domain/selling/problems/tables";
import { isReachable, recipientColumns } from "./reachable";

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
