import { type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";

/** A minute's worth of 700,000 rows a day. */
const mostAtOnce = 500;

/** For a table whose rows are added in the order of time: the oldest are found by `rowid` and need no index. */
export function deleteOldest(table: SQLiteTable, createdBefore: number): SQL {
  const isOld = sql`created_at < ${createdBefore}`;
  return sql`delete from ${table} where ${isOld} and rowid < (
    select rowid + ${mostAtOnce} from ${table} where rowid = (select min(rowid) from ${table}) and ${isOld})`;
}
