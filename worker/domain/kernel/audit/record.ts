import { type SQL, sql } from "drizzle-orm";
import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { auditLog } from "./tables";

/** The audit row to commit together with the deed that it tells of. */
export function audit(shop: Shop, actorId: string | null, deed: string, userId?: string): Write {
  return shop.db.insert(auditLog).values({ actorId, userId, deed, createdAt: shop.now() });
}

/** As `audit`, for the write just before it in the batch, which may have changed nothing. */
export function auditIfChanged(
  shop: Pick<Shop, "now">,
  actorId: string | null,
  deed: string,
  userId: string,
): Write {
  return auditIf(shop, sql`changes() > 0`, { actorId, deed, userId });
}

/** As `audit`, for a deed that happens only if the condition holds at this point of the batch. */
export function auditIf(
  shop: Pick<Shop, "now">,
  condition: SQL,
  { actorId, deed, userId }: { actorId: string | null; deed: string; userId: string },
): Write {
  return sql`insert into ${auditLog} (actor_id, user_id, deed, created_at)
    select ${actorId}, ${userId}, ${deed}, ${shop.now()} where ${condition}`;
}
