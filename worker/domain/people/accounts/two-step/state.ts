import { and, type Column, eq, exists, isNull, type SQL, sql } from "drizzle-orm";
import { secondSteps } from "../tables";

export type SecondStep = typeof secondSteps.$inferSelect;

/** Matches the user's second step once it is on, and not while it is being set up. */
export function isOnFor(userId: string | Column): SQL | undefined {
  return and(eq(secondSteps.userId, userId), isNull(secondSteps.setUpSessionId));
}

export function hasSecondStep(userId: string | Column): SQL {
  return exists(sql`(select 1 from ${secondSteps} where ${isOnFor(userId)})`);
}
