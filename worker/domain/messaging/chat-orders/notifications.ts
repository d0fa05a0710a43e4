import { eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { reachableChatId } from "#domain/messaging/telegram";
import { topUps } from "#domain/money/top-ups";
import { repaidBy } from "#domain/money/wallet";
import { users } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { type Note, type NoteId, noteById } from "#domain/selling/problems";

/** What a message about money needs to know of its reader, for a query that joins `users`. */
export const recipientColumns = {
  balancePesewas: users.balancePesewas,
  debtPesewas: users.debtPesewas,
  chatId: reachableChatId,
};

/** `chatId` is null unless they have a chat that can be written to. */
type Recipient = { balancePesewas: number; debtPesewas: number; chatId: number | null };

export async function getProblemNotification(
  { db }: Shop,
  id: NoteId,
): Promise<(Recipient & { note: Note; order: typeof orders.$inferSelect }) | undefined> {
  const { notes, found } = await read(db, {
    notes: noteById(db, id),
    found: db
      .select({ order: orders, ...recipientColumns })
      .from(orders)
      .innerJoin(users, eq(users.id, orders.userId))
      .where(eq(orders.reference, id.orderReference)),
  });
  return notes[0] && found[0] && { note: notes[0], ...found[0] };
}

export async function getTopUpNotification(
  { db }: Shop,
  reference: string,
): Promise<(Recipient & { topUp: typeof topUps.$inferSelect; repaidPesewas: number }) | undefined> {
  const [found] = await db
    .select({
      topUp: topUps,
      repaidPesewas: repaidBy({ kind: "top_up", cause: reference }),
      ...recipientColumns,
    })
    .from(topUps)
    .innerJoin(users, eq(users.id, topUps.userId))
    .where(eq(topUps.reference, reference));
  return found;
}
