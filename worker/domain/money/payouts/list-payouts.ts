import { and, asc, eq, inArray, notInArray, type SQL, sql } from "drizzle-orm";
import {
  cleanReference,
  containsWords,
  type DateRange,
  parseList,
  read,
  readPage,
  type Shop,
  searchPage,
  shownCedis,
  shownDateTime,
  unindexed,
} from "#domain/kernel";
import { earningsSettings, toEarnings } from "#domain/money/earnings";
import { adminsOnly, isAdmin, joinUser, ofNamedUser, type User, users } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import type { PayoutStatus } from "#values/payouts";
import { ok, type Result } from "#values/result";
import { findObstacle, obstacleReads } from "./obstacles";
import { type OwnPayout, type Payout, payoutsWhere, toOwnPayout } from "./payout";
import { payouts } from "./tables";

export interface PayoutQuery extends PageRequest, DateRange {
  search?: string | undefined;
  status?: PayoutStatus | undefined;
}

const waitingStatuses: PayoutStatus[] = ["pending", "awaiting_code"];

/** Matches the payouts that wait for an admin. */
export const awaitsAdmin: SQL = inArray(payouts.status, waitingStatuses);

export async function listOwnPayouts(
  { db }: Shop,
  agent: User,
  query: PageRequest & DateRange,
): Promise<Result<Page<OwnPayout>>> {
  const list = parseList(payouts, query, payoutsWhere, (dates) => and(eq(payouts.userId, agent.id), dates));
  if (!list.ok) return list;
  const page = await readPage(db, list.value);
  return ok({ ...page, rows: page.rows.map(toOwnPayout) });
}

/** What an agent should know before asking. */
export interface PayoutTerms {
  availablePesewas: number;
  minPayoutPesewas: number;
  /** Why no payout can be asked for now. */
  obstacle: string | null;
}

export async function getPayoutTerms(shop: Shop, agent: User): Promise<PayoutTerms> {
  const { db } = shop;
  const now = shop.now();
  const rows = await read(db, { ...obstacleReads(db, agent.id, now), limits: earningsSettings.query(db) });
  return {
    availablePesewas: toEarnings(rows).availablePesewas,
    minPayoutPesewas: earningsSettings.from(rows.limits).minPayoutPesewas,
    obstacle: findObstacle(rows, now, "agent")?.message ?? null,
  };
}

/** Newest first. `exceptWaiting` is for a page that shows `listWaitingPayouts` above it. */
export async function listAllPayouts(
  { db }: Shop,
  admin: User,
  query: PayoutQuery & { exceptWaiting?: boolean },
): Promise<Result<Page<Payout>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const status = query.status && eq(payouts.status, query.status);
  const decided = query.exceptWaiting ? unindexed(notInArray(payouts.status, waitingStatuses)) : undefined;
  const list = parseList(payouts, query, payoutsWhere, (dates) => and(status, decided, dates));
  if (!list.ok) return list;
  const { search = "" } = query;
  const text = containsWords(search, [
    shownDateTime(payouts.createdAt),
    shownCedis(payouts.amountPesewas),
    payouts.reference,
    payouts.phone,
    payouts.payeeName,
    users.username,
  ]);
  if (!text) return ok(await readPage(db, list.value));
  const keys = [eq(payouts.reference, cleanReference(search)), ofNamedUser(payouts.userId, search)];
  return ok(await searchPage(db, list.value, { keys, text, join: joinUser(payouts.userId) }));
}

/** As many as an admin decides at one sitting. */
const maxWaitingListed = 20;

/** Those that need a code come first, since it expires, and then the oldest. */
export async function listWaitingPayouts(
  { db }: Shop,
  admin: User,
): Promise<Result<{ rows: Payout[]; hasMore: boolean }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const orderBy = [sql`${payouts.status} = 'pending'`, asc(payouts.createdAt), asc(payouts.id)];
  const rows = await payoutsWhere(db, awaitsAdmin, { orderBy, limit: maxWaitingListed + 1 });
  return ok({ rows: rows.slice(0, maxWaitingListed), hasMore: rows.length > maxWaitingListed });
}
