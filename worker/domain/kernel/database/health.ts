import { sql } from "drizzle-orm";
import type { Shop } from "../shop";

/** Throws unless the database answers. */
export async function pingDatabase(shop: Shop): Promise<void> {
  await shop.db.run(sql`select 1`);
}
