import { sql } from "drizzle-orm";
import type { Attempt } from "#domain/fulfilment/delivery";
import type { Database, Read } from "#domain/kernel";
import { attempts } from "#tables/fulfilment/delivery";

/** About three busy days' attempts. */
const attemptsConsidered = 5000;

/** The key that each supplier had at the backup, as far as the latest attempts show. A restore runs without the keys. */
export function keysAtBackup(db: Database): Read<Pick<Attempt, "supplier" | "keyId">[]> {
  // With `max`, SQLite takes the other columns from that row.
  return db
    .select({ supplier: attempts.supplier, keyId: attempts.keyId, last: sql`max(rowid)`.as("last") })
    .from(attempts)
    .where(
      sql`rowid > (select max(rowid) - ${attemptsConsidered} from ${attempts}) and ${attempts.keyId} is not null`,
    )
    .groupBy(sql`+${attempts.supplier}`);
}
