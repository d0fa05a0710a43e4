import { eq, getTableColumns, type SQL } from "drizzle-orm";
import { type Database, defineNews, type Keyset, type Read } from "#domain/kernel";
import { isAdmin, type Role, type User, users } from "#domain/people/accounts";
import { type Refusal, refuse } from "#values/result";
import { topUps } from "./tables";

export type TopUp = typeof topUps.$inferSelect & { username: string; userPhone: string };

export const topUpNews = defineNews<TopUp>("topUps");

export const noSuchTopUp: Refusal = refuse("not_found", "There is no such top-up.");

/** Enough of a transaction id to compare it with a payer's message, and too little to claim the payment. */
const idEndLength = 4;

/** The top-up as this viewer may see it. Staff get only the end of someone else's transaction id. */
export function showTopUp(viewer: Role & Pick<User, "id">, topUp: TopUp): TopUp {
  const { userId, paymentKey } = topUp;
  if (isAdmin(viewer) || userId === viewer.id || paymentKey === null) return topUp;
  return { ...topUp, transactionId: `…${paymentKey.slice(-idEndLength)}`, paymentKey: null };
}

export function alreadyDecided({ status }: Pick<TopUp, "status">): Refusal {
  return refuse("already_decided", `This top-up was already ${status}.`);
}

export function topUpsWhere(
  db: Database,
  where: SQL | undefined,
  page?: Pick<Keyset, "orderBy" | "limit">,
): Read<TopUp[]> {
  return db
    .select({ ...getTableColumns(topUps), username: users.username, userPhone: users.phone })
    .from(topUps)
    .innerJoin(users, eq(users.id, topUps.userId))
    .where(where)
    .orderBy(...(page?.orderBy ?? [topUps.id]))
    .limit(page?.limit ?? -1);
}

export function topUpByReference(db: Database, reference: string): Read<TopUp[]> {
  return topUpsWhere(db, eq(topUps.reference, reference));
}
