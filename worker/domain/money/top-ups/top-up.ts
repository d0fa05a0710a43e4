import { eq, getTableColumns, type SQL } from "drizzle-orm";
import { type Database, defineNews, type Keyset, type Read } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { type Refusal, refuse } from "#values/result";
import { topUps } from "./tables";

export type TopUp = typeof topUps.$inferSelect & { username: string; userPhone: string };

export const topUpNews = defineNews<TopUp>("topUps");

export const noSuchTopUp: Refusal = refuse("not_found", "There is no such top-up.");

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
