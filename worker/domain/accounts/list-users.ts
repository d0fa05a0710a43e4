import { and, type Column, desc, eq, or, type SQL, sql } from "drizzle-orm";
import { type Level, levelNamed, type UserStatus, userStatusNamed } from "#values/levels";
import { type Page, type PageRequest, searchWindowRows } from "#values/page";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import type { Read } from "../core/batch";
import { type DateRange, dateRange } from "../core/date-range";
import { readPage, searchSlice, unindexed } from "../core/indexed-search";
import { type Keyset, keyset } from "../core/paging";
import { containsWords, shownCedis } from "../core/search";
import type { Database, Shop } from "../core/shop";
import { phonePrefix, startsWith } from "./find-users";
import { visibleTo } from "./permissions";
import { users } from "./tables";
import { type User, userColumns } from "./user";

export interface UserQuery extends PageRequest, DateRange {
  search?: string | undefined;
  level?: Level | undefined;
  status?: UserStatus | undefined;
}

/** How many users who start with the search are taken from each field. It keeps a search under 2,000 rows read. */
const prefixReach = 200;

const shownColumns = [
  users.username,
  users.phone,
  users.email,
  users.level,
  users.status,
  shownCedis(users.balancePesewas),
];

/** Newest first. Anyone but an admin gets only themselves. */
export async function listUsers(shop: Shop, viewer: User, query: UserQuery): Promise<Result<Page<User>>> {
  const paging = keyset(users, query);
  if (!paging.ok) return paging;
  const joined = dateRange(users.createdAt, query);
  if (!joined.ok) return joined;
  const text = cleanLine(query.search ?? "").toLowerCase();
  const filters = and(
    visibleTo(viewer, users.id),
    joined.value,
    query.level && eq(users.level, query.level),
    query.status && eq(users.status, query.status),
  );
  const list = { table: users, page: paging.value, filters, rowsWhere: usersWhere };
  if (!text) return ok(await readPage(shop.db, list));
  if (query.isForExport) {
    const starts = prefixesOf(text).map(([column, prefix]) => startsWith(column, prefix));
    return ok(
      await searchSlice(shop.db, list, or(containsWords(text, shownColumns), ...starts, ...keysOf(text))),
    );
  }
  return ok(await readPage(shop.db, { ...list, filters: matching(text, filters, list.page) }));
}

function usersWhere(db: Database, where: SQL | undefined, { orderBy, limit }: Keyset): Read<User[]> {
  return db
    .select(userColumns)
    .from(users)
    .where(where)
    .orderBy(...orderBy)
    .limit(limit);
}

function prefixesOf(text: string): [Column, string][] {
  return [
    [users.username, text],
    [users.phone, phonePrefix(text)],
    [users.email, text],
  ];
}

function keysOf(text: string): SQL[] {
  const [level, status] = [levelNamed(text), userStatusNamed(text)];
  return [eq(users.id, text), level && eq(users.level, level), status && eq(users.status, status)].filter(
    (key) => key !== undefined,
  );
}

/**
 * An index finds the start of a username, phone number or e-mail, an id, a level or a status.
 * No index finds the middle of a field, so that is looked for among the newest users only.
 */
function matching(text: string, filters: SQL | undefined, page: Keyset): SQL {
  const some = (where: SQL | undefined, order: SQL | Column, most: number): SQL =>
    sql`(select * from ${users} where ${where ?? sql`true`} order by ${order} limit ${most}) as ${users}`;
  const pageOf = (rows: SQL | typeof users, match?: SQL): SQL =>
    sql`select id from ${rows} where ${and(page.where, match) ?? sql`true`}
      order by ${sql.join(page.orderBy, sql`, `)} limit ${page.limit}`;
  const starting = (column: Column, prefix: string): SQL =>
    pageOf(
      some(and(startsWith(column, prefix), unindexed(filters)), column, Math.max(prefixReach, page.limit)),
    );
  const having = (match: SQL): SQL => pageOf(users, and(match, unindexed(filters)));
  const ways = [
    ...prefixesOf(text).map(([column, prefix]) => starting(column, prefix)),
    ...keysOf(text).map(having),
    pageOf(
      some(filters, sql.join([desc(users.createdAt), desc(users.id)], sql`, `), searchWindowRows),
      containsWords(text, shownColumns),
    ),
  ];
  // D1 allows a compound select only five terms, so the ways are joined by `or`.
  return sql`(${sql.join(
    ways.map((way) => sql`${users.id} in (${way})`),
    sql` or `,
  )})`;
}
