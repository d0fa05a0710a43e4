import { and, eq, type SQL } from "drizzle-orm";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import type { TopUpStatus } from "#values/statuses";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { keyset } from "../core/paging";
import { containsWords, shownCedis, shownDateTime } from "../core/search";
import type { Shop } from "../core/shop";
import { topUps } from "./tables";
import { type TopUp, topUpsWhere } from "./top-up";

export interface TopUpQuery extends PageRequest {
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
  return listTopUps(shop, query, and(eq(topUps.userId, user.id), containsWords(query.search, shownColumns)));
}

export async function listAllTopUps(
  shop: Shop,
  admin: User,
  query: TopUpQuery,
): Promise<Result<Page<TopUp>>> {
  if (!isAdmin(admin)) return adminsOnly;
  return listTopUps(shop, query, containsWords(query.search, [...shownColumns, users.username, users.phone]));
}

async function listTopUps(
  shop: Shop,
  query: TopUpQuery,
  match: SQL | undefined,
): Promise<Result<Page<TopUp>>> {
  const page = keyset(topUps, query);
  if (!page.ok) return page;
  const where = and(match, query.status && eq(topUps.status, query.status), page.value.where);
  const { rows } = await read(shop.db, { rows: topUpsWhere(shop.db, where, page.value) });
  return ok(page.value.toPage(rows));
}
