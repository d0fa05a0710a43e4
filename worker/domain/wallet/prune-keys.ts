import { sql } from "drizzle-orm";
import { dayMs } from "#values/dates";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { commandKeys } from "./tables";

/** Three times D1's longest restore, and far past any retry, form or webhook. */
export const keysKeptDays = 90;
/** A minute's worth of 700,000 commands a day. */
const mostAtOnce = 500;

/** Rows are added in the order of time, so the oldest are found by `rowid` and need no index. */
export async function pruneKeys({ db, now }: Shop): Promise<void> {
  const isOld = sql`created_at < ${now() - keysKeptDays * dayMs}`;
  await commit(db, [
    sql`delete from ${commandKeys} where ${isOld} and rowid < (
      select rowid + ${mostAtOnce} from ${commandKeys} where rowid = (select min(rowid) from ${commandKeys}) and ${isOld})`,
  ]);
}
