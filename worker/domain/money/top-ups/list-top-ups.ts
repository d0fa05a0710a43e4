import { and, eq } from "drizzle-orm";
import { cleanReference } from "#domain/kernel/crypto/random";
import { type DateRange, dateRange } from "#domain/kernel/database/date-range";
import { type List, readPage, searchPage, unindexed } from "#domain/kernel/database/indexed-search";
import { keyset } from "#domain/kernel/database/paging";
import { containsWords, shownCedis, shownDateTime } from "#domain/kernel/database/search";
import type { Shop } from "#domain/kernel/shop";
import { joinUser, ofNamedUser } from "#domain/people/accounts/named-user";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import { users } from "#domain/people/accounts/tables";
import type { User } from "#domain/people/accounts/user";
import type { Page, PageRequest } from "#values/page";
import { allOk, mapOk, ok, type Result } from "#values/result";
import type { TopUpStatus } from "#values/statuses";
import { topUps } from "./tables";
import { type TopUp, topUpsWhere } from "./top-up";

export interface TopUpQuery extends PageRequest, DateRange {
  search?: string | undefined;
  status?: TopUpStatus | undefined;
}

const shownColumns = [
  shownDateTime(topUps.createdAt),
  topUps.reference,
  shownCedis(topUps.amountPesewas),
  topUps.status,
];

export async function listOwnTopUps(
  { db }: Shop,
  user: User,
  query: TopUpQuery,
): Promise<Result<Page<TopUp>>> {
  const list = topUpList(query);
  if (!list.ok) return list;
  const text = containsWords(query.search, shownColumns);
  const filters = and(eq(topUps.userId, user.id), unindexed(list.value.filters), text);
  return ok(await readPage(db, { ...list.value, filters }));
}

export async function listAllTopUps(
  { db }: Shop,
  admin: User,
  query: TopUpQuery,
): Promise<Result<Page<TopUp>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const list = topUpList(query);
  if (!list.ok) return list;
  const { search = "" } = query;
  const text = containsWords(search, [...shownColumns, topUps.transactionId, users.username]);
  if (!text) return ok(await readPage(db, list.value));
  const keys = [eq(topUps.reference, cleanReference(search)), ofNamedUser(topUps.userId, search)];
  return ok(await searchPage(db, list.value, { keys, text, join: joinUser(topUps.userId) }));
}

function topUpList(query: TopUpQuery): Result<List<TopUp>> {
  const parsed = allOk({ page: keyset(topUps, query), dates: dateRange(topUps.createdAt, query) });
  return mapOk(parsed, ({ page, dates }) => ({
    table: topUps,
    page,
    filters: and(query.status && eq(topUps.status, query.status), dates),
    rowsWhere: topUpsWhere,
  }));
}
