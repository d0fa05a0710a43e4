import { and, type Column, eq, or, type SQL, sql } from "drizzle-orm";
import {
  containsWords,
  type DateRange,
  type List,
  onPage,
  parseList,
  readPage,
  type Search,
  type Shop,
  searchPage,
  shownCedis,
  unindexed,
} from "#domain/kernel";
import { type Level, levelNamed, type UserStatusFilter, userStatusNamed } from "#values/levels";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { phonePrefix, startsWith } from "./find-users";
import { isPerson } from "./guest-account";
import { visibleTo } from "./permissions";
import { isFrozenUser, isInDebt, users } from "./tables";
import { type User, userColumns } from "./user";

export interface UserQuery extends PageRequest, DateRange {
  search?: string | undefined;
  level?: Level | undefined;
  status?: UserStatusFilter | undefined;
}

/** How many prefix matches are taken from each field. It keeps a search under 2,000 rows read. */
const maxPrefixMatches = 150;

const shownColumns = [
  users.username,
  users.firstName,
  users.lastName,
  users.phone,
  users.email,
  users.level,
  users.status,
  shownCedis(users.balancePesewas),
];

/** Newest first. Anyone but an admin gets only themselves. */
export async function listUsers(shop: Shop, viewer: User, query: UserQuery): Promise<Result<Page<User>>> {
  const list = parseList(users, query, usersWhere, (joined) =>
    and(
      visibleTo(viewer, users.id),
      unindexed(isPerson),
      joined,
      query.level && eq(users.level, query.level),
      query.status && hasStatus(query.status),
    ),
  );
  if (!list.ok) return list;
  const text = cleanLine(query.search ?? "").toLowerCase();
  if (!text) return ok(await readPage(shop.db, list.value));
  return ok(await searchPage(shop.db, list.value, searchFor(text, list.value)));
}

function hasStatus(status: UserStatusFilter): SQL {
  if (status === "In debt") return isInDebt;
  return status === "Frozen" ? isFrozenUser : eq(users.status, status);
}

const usersWhere: List<User>["rowsWhere"] = (db, where, page) =>
  onPage(db.select(userColumns).from(users), where, page);

/** An index finds the start of a username, phone number or e-mail, an id, a level or a status. */
function searchFor(text: string, { filters, page }: List<User>): Search {
  const startsPhone = startsWith(users.phone, phonePrefix(text));
  const firstBy = (column: Column, starts = startsWith(column, text)): SQL =>
    sql`select * from ${users} where ${and(starts, unindexed(filters))}
      order by ${column} limit ${Math.max(maxPrefixMatches, page.limit)}`;
  const [level, status] = [levelNamed(text), userStatusNamed(text)];
  return {
    keys: [level ? eq(users.level, level) : status ? eq(users.status, status) : eq(users.id, text)],
    shortlists: [firstBy(users.username), firstBy(users.phone, startsPhone), firstBy(users.email)],
    text: or(containsWords(text, shownColumns), startsPhone),
  };
}
