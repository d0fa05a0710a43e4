import { and, type Column, eq, exists, isNull, type SQL, sql } from "drizzle-orm";
import { auditWriteIfChanged, type Shop, type Write } from "#domain/kernel";
import { recoveryCodes, twoStepSecrets } from "../tables";

export type TwoStep = typeof twoStepSecrets.$inferSelect;

/** Matches the user's two-step row once it is on, but not while it is being set up. */
export function isTwoStepOn(userId: string | Column): SQL | undefined {
  return and(eq(twoStepSecrets.userId, userId), isNull(twoStepSecrets.setUpSessionId));
}

export function hasTwoStep(userId: string | Column): SQL {
  return exists(sql`(select 1 from ${twoStepSecrets} where ${isTwoStepOn(userId)})`);
}

/**
 * The writes that turn off a user's two-step verification, with the audit row. They check no password or
 * code. A null actor is the owner's command line, recovering a locked-out admin.
 */
export function clearTwoStepWrites(
  shop: Pick<Shop, "db" | "now">,
  userId: string,
  actorId: string | null = null,
): Write[] {
  const action = actorId
    ? "turned off two-step verification"
    : "turned off two-step verification from the command line";
  return [
    shop.db.delete(recoveryCodes).where(eq(recoveryCodes.userId, userId)),
    shop.db.delete(twoStepSecrets).where(isTwoStepOn(userId)),
    auditWriteIfChanged(shop, actorId, action, userId),
  ];
}
