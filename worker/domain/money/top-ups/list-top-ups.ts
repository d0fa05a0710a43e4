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
import {
  adminsOnly,
  isAdmin,
  joinUser,
  ofNamedUser,
  type User,
  users,
  viewsPayments,
} from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import type { TopUpStatus } from "#values/statuses";
import { paymentKeyOf } from "./payment-key";
import { topUps } from "./tables";
import { showTopUp, type TopUp, topUpsWhere } from "./top-up";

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
  // Staff find a transaction id only whole, since searches for its parts would spell it out.
  const idColumns = isAdmin(admin) ? [topUps.transactionId] : [];
  const text = containsWords(search, [...shownColumns, ...idColumns, users.username]);
  const paymentKey = paymentKeyOf(search);
  const keys = [
    eq(topUps.reference, cleanReference(search)),
    ofNamedUser(topUps.userId, search),
    ...(paymentKey ? [eq(topUps.paymentKey, paymentKey)] : []),
  ];
  const page = text
    ? await searchPage(db, list.value, { keys, text, join: joinUser(topUps.userId) })
    : await readPage(db, list.value);
  return ok({ ...page, rows: page.rows.map((topUp) => showTopUp(admin, topUp)) });
}

function topUpList(query: TopUpQuery): Result<List<TopUp>> {
  const status = query.status && eq(topUps.status, query.status);
  return parseList(topUps, query, topUpsWhere, (dates) => and(status, dates));
}
