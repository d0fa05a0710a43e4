import { and, eq } from "drizzle-orm";
import {
  cleanReference,
  containsWords,
  type DateRange,
  type List,
  parseList,
  readPage,
  type Shop,
  searchPage,
  shownCedis,
  shownDateTime,
  unindexed,
} from "#domain/kernel";
import { adminsOnly, joinUser, ofNamedUser, type User, users, viewsPayments } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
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
  if (!viewsPayments(admin)) return adminsOnly;
  const list = topUpList(query);
  if (!list.ok) return list;
  const { search = "" } = query;
  const text = containsWords(search, [...shownColumns, topUps.transactionId, users.username]);
  if (!text) return ok(await readPage(db, list.value));
  const keys = [eq(topUps.reference, cleanReference(search)), ofNamedUser(topUps.userId, search)];
  return ok(await searchPage(db, list.value, { keys, text, join: joinUser(topUps.userId) }));
}

function topUpList(query: TopUpQuery): Result<List<TopUp>> {
  const status = query.status && eq(topUps.status, query.status);
  return parseList(topUps, query, topUpsWhere, (dates) => and(status, dates));
}
