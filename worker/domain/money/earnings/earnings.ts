import { eq, type SQL, sql } from "drizzle-orm";
import { type Database, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { isDue } from "./hold";
import { commissions, earningsAccounts } from "./tables";

export interface Earnings {
  /** Awaiting delivery, or in its hold. */
  pendingPesewas: number;
  availablePesewas: number;
  debtPesewas: number;
  isFrozen: boolean;
}

export type EarningsReads = { earnings: Read<(Earnings & { duePesewas: number })[]> };

/** Anyone may ask, since an agent who is demoted keeps what she earned. */
export async function getEarnings(shop: Shop, agent: Pick<User, "id">): Promise<Earnings> {
  return toEarnings(await read(shop.db, earningsReads(shop.db, agent.id, shop.now())));
}

/**
 * To show earnings, pass `now`: a commission whose hold has ended then counts without waiting for the sweep.
 * A wallet command leaves it out, to see only what is in the ledger, and its caller runs `releaseDue` first.
 */
export function earningsReads(db: Database, userId: string | SQL, now?: number): EarningsReads {
  const { pendingPesewas, availablePesewas, debtPesewas, isFrozen } = earningsAccounts;
  const duePesewas =
    now === undefined
      ? sql<number>`0`
      : sql<number>`(select coalesce(sum(amount_pesewas), 0) from ${commissions}
          where commissions.user_id = ${userId} and ${isDue(now)})`;
  return {
    earnings: db
      .select({ pendingPesewas, availablePesewas, debtPesewas, isFrozen, duePesewas: duePesewas.as("due") })
      .from(earningsAccounts)
      .where(eq(earningsAccounts.userId, userId)),
  };
}

export function toEarnings({ earnings: [account] }: RowsOf<EarningsReads>): Earnings {
  if (!account) return { pendingPesewas: 0, availablePesewas: 0, debtPesewas: 0, isFrozen: false };
  const netPesewas = account.availablePesewas - account.debtPesewas + account.duePesewas;
  return {
    pendingPesewas: account.pendingPesewas - account.duePesewas,
    availablePesewas: Math.max(netPesewas, 0),
    debtPesewas: Math.max(-netPesewas, 0),
    isFrozen: account.isFrozen,
  };
}
