import { eq } from "drizzle-orm";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { topUps } from "#domain/money/top-ups/tables";
import { users } from "#domain/people/accounts/tables";
import { isReachable, readerColumns } from "./reachable";

export interface TopUpNews {
  topUp: typeof topUps.$inferSelect;
  balancePesewas: number;
  chatId: number;
}

/** A top-up with its owner's chat, if they have one that can be written to. */
export async function getTopUpNews({ db }: Shop, reference: string): Promise<TopUpNews | undefined> {
  const { found } = await read(db, {
    found: db
      .select({ topUp: topUps, ...readerColumns })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .innerJoin(chatLinks, isReachable)
      .where(eq(topUps.reference, reference)),
  });
  return found[0];
}
