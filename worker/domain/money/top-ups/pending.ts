import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";
import { maxPendingTopUps } from "#values/statuses";
import { topUps } from "./tables";
import { type TopUp, topUpsWhere } from "./top-up";

export const tooManyPending: Refusal = refuse(
  "too_many_pending",
  `You already have ${maxPendingTopUps} top-ups waiting to be checked, which is the most. Wait for one to be decided, or contact support. A payment that carries your code is not lost.`,
);

/** A user's pending top-ups, newest first. Older data may hold more than the cap. */
export function pendingOf(
  db: Database,
  userId: string | SQL,
  where?: SQL,
  limit: number = maxPendingTopUps,
): Read<TopUp[]> {
  // The status is a literal, since SQLite does not match a bound value to the partial index.
  return topUpsWhere(db, and(eq(topUps.userId, userId), sql`${topUps.status} = 'pending'`, where), {
    orderBy: [desc(topUps.createdAt), desc(topUps.id)],
    limit,
  });
}
