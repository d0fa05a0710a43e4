import { and, eq, type SQL } from "drizzle-orm";
import type { Page, PageRequest } from "#values/page";
import { allOk, ok, type Result } from "#values/result";
import type { TopUpStatus } from "#values/statuses";
import { joinUser, ofNamedUser } from "../accounts/named-user";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { type DateRange, dateRange } from "../core/date-range";
import { indexedSearch, unindexed } from "../core/indexed-search";
import { type Keyset, keyset } from "../core/paging";
import { cleanReference } from "../core/random";
import { containsWords, shownCedis, shownDateTime } from "../core/search";
import type { Shop } from "../core/shop";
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

export function listOwnTopUps(shop: Shop, user: User, query: TopUpQuery): Promise<Result<Page<TopUp>>> {
  return listTopUps(shop, query, (filters) =>
    and(eq(topUps.userId, user.id), unindexed(filters), containsWords(query.search, shownColumns)),
  );
}

export async function listAllTopUps(
  shop: Shop,
  admin: User,
  query: TopUpQuery,
): Promise<Result<Page<TopUp>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { search = "" } = query;
  const text = containsWords(search, [...shownColumns, topUps.transactionId, users.username]);
  const keys = [eq(topUps.reference, cleanReference(search)), ofNamedUser(topUps.userId, search)];
  return listTopUps(shop, query, (filters, page) =>
    text
      ? indexedSearch({ table: topUps, keys, text, join: joinUser(topUps.userId), filters, page })
      : filters,
  );
}

async function listTopUps(
  shop: Shop,
  query: TopUpQuery,
  match: (filters: SQL | undefined, page: Keyset) => SQL | undefined,
): Promise<Result<Page<TopUp>>> {
  const parsed = allOk({ page: keyset(topUps, query), dates: dateRange(topUps.createdAt, query) });
  if (!parsed.ok) return parsed;
  const { page, dates } = parsed.value;
  const where = and(page.where, match(and(query.status && eq(topUps.status, query.status), dates), page));
  const { rows } = await read(shop.db, { rows: topUpsWhere(shop.db, where, page) });
  return ok(page.toPage(rows));
}
