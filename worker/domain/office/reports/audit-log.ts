import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { type Database, type DateRange, dateRange, type Keyset, keyset, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, ofNamedUser, type User, users } from "#domain/people/accounts";
import { auditLog } from "#tables/kernel/audit";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";

export interface AuditQuery extends PageRequest, DateRange {
  /** The whole username or phone number of someone who acted or was acted on. */
  person?: string | undefined;
}

export type AuditPerson = Pick<User, "id" | "username" | "phone">;

export interface AuditEntry {
  id: number;
  /** Null when the shop acted by itself. */
  actor: AuditPerson | null;
  action: string;
  subject: AuditPerson | null;
  createdAt: number;
}

const actors = alias(users, "actors");

/** Who did what to whom, newest first. */
export async function listAuditLog(
  shop: Shop,
  admin: User,
  query: AuditQuery,
): Promise<Result<Page<AuditEntry>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const page = keyset(auditLog, query);
  if (!page.ok) return page;
  const dates = dateRange(auditLog.createdAt, query);
  if (!dates.ok) return dates;
  const inRange = and(page.value.where, dates.value);
  const person = cleanLine(query.person ?? "");
  const entries = shop.db
    .select({
      id: auditLog.id,
      actor: { id: actors.id, username: actors.username, phone: actors.phone },
      action: auditLog.action,
      subject: { id: users.id, username: users.username, phone: users.phone },
      createdAt: auditLog.createdAt,
    })
    .from(auditLog)
    .leftJoin(actors, eq(actors.id, auditLog.actorId))
    .leftJoin(users, eq(users.id, auditLog.userId))
    .where(person ? involving(shop.db, person, { ...page.value, where: inRange }) : inRange)
    .orderBy(...page.value.orderBy)
    .limit(page.value.limit);
  return ok(page.value.toPage(await entries));
}

/**
 * Matches the person's entries by taking a page from each of two indexes. With a plain `OR`, SQLite would
 * sort all of the person's rows.
 */
function involving(db: Database, person: string, page: Keyset): SQL {
  const pageBy = (column: Column) =>
    db
      .select({ id: auditLog.id })
      .from(auditLog)
      .where(and(ofNamedUser(column, person), page.where))
      .orderBy(...page.orderBy)
      .limit(page.limit);
  return sql`${auditLog.id} in (
    select id from ${pageBy(auditLog.actorId)} union select id from ${pageBy(auditLog.userId)})`;
}
