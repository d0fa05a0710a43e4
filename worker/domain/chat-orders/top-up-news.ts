import { and, eq } from "drizzle-orm";
import { users } from "../accounts/tables";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { chatLinks } from "../telegram/tables";
import { topUps } from "../top-ups/tables";

export interface TopUpNews {
  topUp: typeof topUps.$inferSelect;
  balancePesewas: number;
  chatId: number;
}

/** A top-up with its owner's chat, if they have one that can be written to. */
export async function getTopUpNews({ db }: Shop, reference: string): Promise<TopUpNews | undefined> {
  const { found } = await read(db, {
    found: db
      .select({ topUp: topUps, balancePesewas: users.balancePesewas, chatId: chatLinks.chatId })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .innerJoin(chatLinks, and(eq(chatLinks.userId, topUps.userId), eq(chatLinks.isBlocked, false)))
      .where(eq(topUps.reference, reference)),
  });
  return found[0];
}
