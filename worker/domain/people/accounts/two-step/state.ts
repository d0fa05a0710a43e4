import { and, type Column, eq, exists, isNull, type SQL, sql } from "drizzle-orm";
import { twoStepSecrets } from "../tables";

export type TwoStep = typeof twoStepSecrets.$inferSelect;

/** Matches the user's two-step row once it is on, but not while it is being set up. */
export function isTwoStepOn(userId: string | Column): SQL | undefined {
  return and(eq(twoStepSecrets.userId, userId), isNull(twoStepSecrets.setUpSessionId));
}

export function hasTwoStep(userId: string | Column): SQL {
  return exists(sql`(select 1 from ${twoStepSecrets} where ${isTwoStepOn(userId)})`);
}
