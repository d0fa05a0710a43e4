import { eq, type SQL, sql } from "drizzle-orm";
import type { Database, Read, Shop, Write } from "#domain/kernel";
import { lastPasswordResets } from "./tables";

/** When the user's password was last set without the old one. No row if it never was. */
export function lastResetOf(db: Database, userId: string | SQL): Read<{ resetAt: number }[]> {
  return db
    .select({ resetAt: lastPasswordResets.resetAt })
    .from(lastPasswordResets)
    .where(eq(lastPasswordResets.userId, userId));
}

export function recordResetWrite({ now }: Shop, userId: string, onlyIf: SQL): Write {
  return sql`insert or replace into ${lastPasswordResets} (user_id, reset_at)
    select ${userId}, ${now()} where ${onlyIf}`;
}
