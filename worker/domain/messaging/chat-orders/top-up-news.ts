import { eq } from "drizzle-orm";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { topUps } from "#domain/money/top-ups/tables";
import { users } from "#domain/people/accounts/tables";
import { isReachable, recipientColumns } from "./reachable";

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
