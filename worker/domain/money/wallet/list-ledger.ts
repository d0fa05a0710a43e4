import { eq, getTableColumns, type SQL } from "drizzle-orm";
import {
  type Database,
  type DateRange,
  dateRange,
  type Keyset,
  keyset,
  type Read,
  readPage,
  type Shop,
} from "#domain/kernel";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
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
