// An optimistic lock on one user's top-ups. Commands in one group commit all decide on the same reads, so
// without it each could find room under the cap, or find a transaction id unclaimed.
import { eq, sql } from "drizzle-orm";
import type { Database, Read, Write } from "#domain/kernel";
import { topUpVersions } from "./tables";

export type Version = { version: number }[];

export function versionOf(db: Database, userId: string): Read<Version> {
  return db
    .select({ version: topUpVersions.version })
    .from(topUpVersions)
    .where(eq(topUpVersions.userId, userId));
}

/** Increments the version. Given the one that was read, it fails the transaction if that is out of date. */
export function bumpVersionWrite(db: Database, userId: string, seen?: Version): Write {
  const { version } = topUpVersions;
  // A null violates the column's NOT NULL constraint.
  const next = seen
    ? sql`iif(${version} = ${seen[0]?.version ?? 0}, ${version} + 1, null)`
    : sql`${version} + 1`;
  return db
    .insert(topUpVersions)
    .values({ userId, version: 1 })
    .onConflictDoUpdate({ target: topUpVersions.userId, set: { version: next } });
}
