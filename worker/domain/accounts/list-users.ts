import { and, type Column, desc, eq, type SQL, sql } from "drizzle-orm";
import { type Level, levelNamed, type UserStatus, userStatusNamed } from "#values/levels";
import { type Page, type PageRequest, searchWindowRows } from "#values/page";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { type DateRange, dateRange } from "../core/date-range";
import { unindexed } from "../core/indexed-search";
import { type Keyset, keyset } from "../core/paging";
import { containsWords, shownCedis } from "../core/search";
import type { Shop } from "../core/shop";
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

/** Newest first. Anyone but an admin gets only themselves. */
export async function listUsers(shop: Shop, viewer: User, query: UserQuery): Promise<Result<Page<User>>> {
  const paging = keyset(users, query);
  if (!paging.ok) return paging;
  const joined = dateRange(users.createdAt, query);
  if (!joined.ok) return joined;
  const { where, orderBy, limit, toPage } = paging.value;
  const text = cleanLine(query.search ?? "").toLowerCase();
  const filters = and(
    visibleTo(viewer, users.id),
    joined.value,
    query.level && eq(users.level, query.level),
    query.status && eq(users.status, query.status),
  );
  const rows = await shop.db
    .select(userColumns)
    .from(users)
    .where(text ? matching(text, filters, paging.value) : and(where, filters))
    .orderBy(...orderBy)
    .limit(limit);
  return ok(toPage(rows));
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
  const level = levelNamed(text);
  const status = userStatusNamed(text);
  const shown = [
    users.username,
    users.phone,
    users.email,
    users.level,
    users.status,
    shownCedis(users.balancePesewas),
  ];
  const ways = [
    starting(users.username, text),
    starting(users.phone, phonePrefix(text)),
    starting(users.email, text),
    having(eq(users.id, text)),
    ...(level ? [having(eq(users.level, level))] : []),
    ...(status ? [having(eq(users.status, status))] : []),
    pageOf(
      some(filters, sql.join([desc(users.createdAt), desc(users.id)], sql`, `), searchWindowRows),
      containsWords(text, shown),
    ),
  ];
  // D1 allows a compound select only five terms, so the ways are joined by `or`.
  return sql`(${sql.join(
    ways.map((way) => sql`${users.id} in (${way})`),
    sql` or `,
  )})`;
}
