import { and, eq } from "drizzle-orm";
import type { Read } from "../core/batch";
import type { Database } from "../core/shop";
import { commandKeys } from "./tables";

/** What was stored when this actor first used the idempotency key. No row if it is still free. */
export function usedKey(
  db: Database,
  actorId: string,
  key: string,
): Read<(typeof commandKeys.$inferSelect)[]> {
  return db
    .select()
    .from(commandKeys)
    .where(and(eq(commandKeys.scope, actorId), eq(commandKeys.key, key)));
}
