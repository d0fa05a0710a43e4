import { eq, getTableColumns } from "drizzle-orm";
import { type DateRange, onPage, parseList, readPage, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { transfers } from "./tables";

export type LedgerLine = typeof transfers.$inferSelect & { username: string };

/** Everyone's transfers, newest first. */
export async function listLedger(
  { db }: Shop,
  admin: User,
  query: PageRequest & DateRange,
): Promise<Result<Page<LedgerLine>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const lines = db
    .select({ ...getTableColumns(transfers), username: users.username })
    .from(transfers)
    .innerJoin(users, eq(users.id, transfers.userId));
  const list = parseList(transfers, query, (_db, where, page) => onPage(lines, where, page));
  return list.ok ? ok(await readPage(db, list.value)) : list;
}
