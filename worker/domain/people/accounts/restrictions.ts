import { and, eq, sql } from "drizzle-orm";
import type { Database, Read, Shop, Write } from "#domain/kernel";
import { userRestrictions, users } from "./tables";

export type Restriction = Pick<typeof userRestrictions.$inferSelect, "kind" | "reason" | "createdAt"> & {
  /** The admin's username. */
  by: string;
};

type Change = Pick<typeof userRestrictions.$inferSelect, "userId" | "kind" | "reason" | "actorId">;

/**
 * Records a ban or a freeze, or forgets one that is lifted, if the statement before this one changed a row.
 * So a repeat, or a second admin, leaves the first reason standing.
 */
export function restrictionWrite({ db, now }: Shop, isImposed: boolean, change: Change): Write {
  const { userId, kind, reason, actorId } = change;
  if (isImposed) {
    return sql`insert or replace into ${userRestrictions} (user_id, kind, reason, actor_id, created_at)
      select ${userId}, ${kind}, ${reason}, ${actorId}, ${now()} where changes() > 0`;
  }
  return db
    .delete(userRestrictions)
    .where(and(eq(userRestrictions.userId, userId), eq(userRestrictions.kind, kind)));
}

/** It checks no permission, and only an admin may see the result. */
export function restrictionsOf(db: Database, userId: string): Read<Restriction[]> {
  const { kind, reason, createdAt } = userRestrictions;
  return db
    .select({ kind, reason, createdAt, by: users.username })
    .from(userRestrictions)
    .innerJoin(users, eq(users.id, userRestrictions.actorId))
    .where(eq(userRestrictions.userId, userId));
}
