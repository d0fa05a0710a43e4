import { eq } from "drizzle-orm";
import { read } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { readDecidedSubject } from "#domain/money/top-ups/decided-subject";
import { topUps } from "#domain/money/top-ups/tables";
import { users } from "#domain/people/accounts/tables";
import { isReachable, readerColumns } from "./reachable";

export interface TopUpNews {
  topUp: typeof topUps.$inferSelect;
  /** How many more were declined with it. */
  others: number;
  balancePesewas: number;
  chatId: number;
}

/** A top-up with its owner's chat, if they have one that can be written to. */
export async function getTopUpNews({ db }: Shop, subject: string): Promise<TopUpNews | undefined> {
  const { reference, others } = readDecidedSubject(subject);
  const { found } = await read(db, {
    found: db
      .select({ topUp: topUps, ...readerColumns })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .innerJoin(chatLinks, isReachable)
      .where(eq(topUps.reference, reference)),
  });
  return found[0] && { ...found[0], others };
}
