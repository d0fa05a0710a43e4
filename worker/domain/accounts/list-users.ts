import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Level, levelNamed, type UserStatus, userStatusNamed } from "#values/levels";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { type DateRange, dateRange } from "../core/date-range";
import { keyset } from "../core/paging";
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

/** How many users each way of searching takes: more than anyone pages through, and cheap at any size. */
const searchReach = 1000;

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
    .where(and(text ? matching(text, filters) : filters, where))
    .orderBy(...orderBy)
    .limit(limit);
  return ok(toPage(rows));
}

/**
 * An index finds the start of a username, phone number or e-mail, an id, a level or a status.
 * No index finds the middle of a field, so that is looked for among the newest users only.
 */
function matching(text: string, filters: SQL | undefined): SQL {
  const newest = sql`${users.createdAt} desc`;
  const some = (where: SQL | undefined, order: SQL): SQL =>
    sql`(select * from ${users} where ${and(where, filters) ?? sql`true`} order by ${order} limit ${searchReach})`;
  const ids = (where: SQL | undefined, order: SQL): SQL => sql`select id from ${some(where, order)}`;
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
    ids(startsWith(users.username, text), sql`${users.username}`),
    ids(startsWith(users.phone, phonePrefix(text)), sql`${users.phone}`),
    ids(startsWith(users.email, text), sql`${users.email}`),
    ids(eq(users.id, text), newest),
    ...(level ? [ids(eq(users.level, level), newest)] : []),
    ...(status ? [ids(eq(users.status, status), newest)] : []),
    sql`select id from ${some(undefined, newest)} as ${users} where ${containsWords(text, shown)}`,
  ];
  // D1 allows a compound select only five terms, so the ways are joined by `or`.
  return sql`(${sql.join(
    ways.map((way) => sql`${users.id} in (${way})`),
    sql` or `,
  )})`;
}
