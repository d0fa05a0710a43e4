import { eq, getTableColumns, type SQL } from "drizzle-orm";
import { type DateRange, dateRange } from "#domain/kernel/database/date-range";
import { readPage } from "#domain/kernel/database/indexed-search";
import { type Keyset, keyset } from "#domain/kernel/database/paging";
import type { Read } from "#domain/kernel/database/transaction";
import type { Database, Shop } from "#domain/kernel/shop";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import { users } from "#domain/people/accounts/tables";
import type { User } from "#domain/people/accounts/user";
import type { Page, PageRequest } from "#values/page";
import { allOk, ok, type Result } from "#values/result";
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
