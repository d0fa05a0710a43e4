import type { Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { auditLog } from "./tables";

/** The audit row to commit together with the deed that it tells of. */
export function audit(shop: Shop, actorId: string | null, deed: string, userId?: string): Write {
  return shop.db.insert(auditLog).values({ actorId, userId, deed, createdAt: shop.now() });
}
