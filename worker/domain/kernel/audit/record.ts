import { type SQL, sql } from "drizzle-orm";
import type { Write } from "../database/transaction";
import type { Shop } from "../shop";
import { auditLog } from "./tables";

/** Returns the audit row for an action. Commit it in the same transaction as the action. */
export function auditWrite(shop: Shop, actorId: string | null, action: string, userId?: string): Write {
  return shop.db.insert(auditLog).values({ actorId, userId, action, createdAt: shop.now() });
}

/** Like `auditWrite`, but writes the row only if the previous statement in the transaction changed something. */
export function auditWriteIfChanged(
  shop: Pick<Shop, "now">,
  actorId: string | null,
  action: string,
  userId: string | null = null,
): Write {
  return auditWriteIf(shop, sql`changes() > 0`, { actorId, action, userId });
}

/** Like `auditWrite`, but writes the row only if the condition holds at this point in the transaction. */
export function auditWriteIf(
  shop: Pick<Shop, "now">,
  condition: SQL,
  { actorId, action, userId }: { actorId: string | null; action: string; userId: string | null },
): Write {
  return sql`insert into ${auditLog} (actor_id, user_id, deed, created_at)
    select ${actorId}, ${userId}, ${action}, ${shop.now()} where ${condition}`;
}
