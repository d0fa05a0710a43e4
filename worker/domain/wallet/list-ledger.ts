import { eq, getTableColumns, type SQL } from "drizzle-orm";
import type { Page, PageRequest } from "#values/page";
import { allOk, ok, type Result } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import type { Read } from "../core/batch";
import { type DateRange, dateRange } from "../core/date-range";
import { readPage } from "../core/indexed-search";
import { type Keyset, keyset } from "../core/paging";
import type { Database, Shop } from "../core/shop";
import { transfers } from "./tables";

export type LedgerLine = typeof transfers.$inferSelect & { username: string };

/** Everyone's transfers, newest first. */
export async function listLedger(
  { db }: Shop,
  admin: User,
  query: PageRequest & DateRange,
): Promise<Result<Page<LedgerLine>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const parsed = allOk({ page: keyset(transfers, query), dates: dateRange(transfers.createdAt, query) });
  if (!parsed.ok) return parsed;
  const { page, dates } = parsed.value;
  return ok(await readPage(db, { table: transfers, page, filters: dates, rowsWhere: linesWhere }));
}

function linesWhere(db: Database, where: SQL | undefined, { orderBy, limit }: Keyset): Read<LedgerLine[]> {
  return db
    .select({ ...getTableColumns(transfers), username: users.username })
    .from(transfers)
    .innerJoin(users, eq(users.id, transfers.userId))
    .where(where)
    .orderBy(...orderBy)
    .limit(limit);
}
