import { sql } from "drizzle-orm";
import type { Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { auditLog } from "./tables";

/** The audit row to commit together with the deed that it tells of. */
export function audit(shop: Shop, actorId: string | null, deed: string, userId?: string): Write {
  return shop.db.insert(auditLog).values({ actorId, userId, deed, createdAt: shop.now() });
}

/** As `audit`, for the write just before it in the batch, which may have changed nothing. */
export function auditIfChanged(shop: Shop, actorId: string, deed: string, userId: string): Write {
  return sql`insert into ${auditLog} (actor_id, user_id, deed, created_at)
    select ${actorId}, ${userId}, ${deed}, ${shop.now()} where changes() > 0`;
}
