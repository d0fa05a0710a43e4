import { and, eq, getTableColumns, gte, isNull, lte, type SQL, sql } from "drizzle-orm";
import { among, commit, defineNews, keyset, onPage, read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { maxUnreadCounted } from "#values/notifications";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { broadcastReads, notifications } from "./tables";
import { type NotificationKind, type Wording, wordingOf } from "./wording";

export interface Notification extends Wording {
  id: number;
  kind: NotificationKind;
  /** The reference of what it is about, or empty. */
  subject: string;
  isRead: boolean;
  createdAt: number;
}

/** The records are the ids of users who have read some, perhaps on another device. */
export const notificationsReadNews = defineNews<string>("notificationsRead");

type Reader = Pick<User, "id" | "level" | "createdAt">;

/** The user's own notifications and the broadcasts that are for them, newest first. Listing marks none read. */
export async function listNotifications(
  { db }: Shop,
  user: Reader,
  request: PageRequest,
): Promise<Result<Page<Notification>>> {
  const paging = keyset(notifications, request);
  if (!paging.ok) return paging;
  const page = paging.value;
  const columns = getTableColumns(notifications);
  const { own, broadcasts } = await read(db, {
    own: onPage(
      db.select(columns).from(notifications),
      and(eq(notifications.userId, user.id), page.where),
      page,
    ),
    broadcasts: onPage(
      db.select({ ...columns, isRead: wasReadBy(user).mapWith(Boolean) }).from(notifications),
      and(page.where, isBroadcastTo(user)),
      page,
    ),
  });
  const oldestFirst = [...own, ...broadcasts].sort((a, b) => a.createdAt - b.createdAt || a.id - b.id);
  const rows = (page.isBackwards ? oldestFirst : oldestFirst.reverse()).map((row): Notification => {
    const { id, kind, subject, isRead, createdAt } = row;
    return { id, kind, subject, isRead, createdAt, ...wordingOf(kind, row) };
  });
  return ok(page.toPage(rows));
}

/** It stops at `maxUnreadCounted`, since every page of the shop asks. */
export async function countUnread({ db }: Shop, user: Reader): Promise<number> {
  const unread = sql`select 1 from ${notifications} where ${isOwnUnread(user)}
    union all select 1 from ${notifications} where ${isBroadcastTo(user)} and not ${wasReadBy(user)}
    limit ${maxUnreadCounted}`;
  const [found] = await db.select({ count: sql<number>`count(*)` }).from(sql`(${unread})`);
  return found?.count ?? 0;
}

export interface Seen {
  /** Without these, all of them. */
  ids?: readonly number[] | undefined;
  /** When the list was loaded. One that has come or grown since then stays unread. */
  asOf?: number | undefined;
}

export async function markRead(shop: Shop, user: Reader, { ids, asOf = shop.now() }: Seen): Promise<void> {
  const { db, now } = shop;
  const wasSeen = and(lte(notifications.createdAt, asOf), ids && among(notifications.id, ids));
  await commit(db, [
    db
      .update(notifications)
      .set({ isRead: true })
      .where(and(isOwnUnread(user), wasSeen)),
    sql`insert into ${broadcastReads} (notification_id, user_id, created_at)
      select id, ${user.id}, ${now()} from ${notifications} where ${and(isBroadcastTo(user), wasSeen)}
      on conflict do nothing`,
  ]);
  await shop.live.tellUser(user.id, notificationsReadNews.of([user.id]));
}

/** The literal lets SQLite use the partial index. */
function isOwnUnread({ id }: Reader): SQL {
  return sql`${notifications.userId} = ${id} and ${notifications.isRead} = 0`;
}

function isBroadcastTo({ level, createdAt }: Reader): SQL | undefined {
  return and(
    isNull(notifications.userId),
    gte(notifications.createdAt, createdAt),
    sql`instr(${notifications.levels}, ${JSON.stringify(level)}) > 0`,
  );
}

function wasReadBy({ id }: Reader): SQL {
  return sql`exists (select 1 from ${broadcastReads} as seen
    where seen.notification_id = ${notifications}.id and seen.user_id = ${id})`;
}
