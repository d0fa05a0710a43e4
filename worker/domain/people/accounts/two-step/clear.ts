import { eq } from "drizzle-orm";
import { auditIfChanged } from "#domain/kernel/audit/record";
import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { recoveryCodes, secondSteps } from "../tables";
import { isOnFor } from "./state";

/**
 * The writes that turn a user's second step off, with their audit row. They ask for no proof, so
 * with no actor they are for the owner's command line, which recovers a locked-out admin.
 */
export function clearSecondStep(
  shop: Pick<Shop, "db" | "now">,
  userId: string,
  actorId: string | null = null,
): Write[] {
  const deed = actorId
    ? "turned off two-step verification"
    : "turned off two-step verification from the command line";
  return [
    shop.db.delete(recoveryCodes).where(eq(recoveryCodes.userId, userId)),
    shop.db.delete(secondSteps).where(isOnFor(userId)),
    auditIfChanged(shop, actorId, deed, userId),
  ];
}
