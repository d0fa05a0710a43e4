import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { among, type Read, read, type Shop } from "#domain/kernel";
import { workPause } from "#domain/kernel/outbox";
import { awaitsAdmin } from "#domain/money/payouts";
import { topUps } from "#domain/money/top-ups";
import { incidentKindsFor } from "#domain/office/inbox";
import { isSettingUp, setupList } from "#domain/office/setup";
import {
  adminsOnly,
  decidesTopUps,
  type Grants,
  handlesOrders,
  isAdmin,
  type Role,
} from "#domain/people/accounts";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";
import { payouts } from "#tables/money/payouts";
import { momoMessages } from "#tables/money/top-ups/momo";
import { orderTotals } from "#tables/selling/orders";
import { problems } from "#tables/selling/problems";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";

export interface WaitingWork {
  pendingOrders: number;
  processingOrders: number;
  pendingTopUps: number;
  /** Those to approve, and those that need a code. */
  waitingPayouts: number;
  momoToReview: number;
  /** Stored incidents and dead jobs. */
  incidents: number;
  openProblems: number;
  /** All outgoing work is paused after a restore. */
  isPaused: boolean;
  /** The dashboard shows this admin the set-up list. */
  isSettingUp: boolean;
  /** Tells the newer of two counts, since a page gets them from its loader and from its socket. */
  countedAt: number;
}

/** Only orders have running totals, and every admin page asks, so each other count stops here. */
const maxCounted = 100;

export async function countWaitingWork(shop: Shop, admin: Role & Grants): Promise<Result<WaitingWork>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const someOf = (table: SQLiteTable, where: SQL): Read<unknown[]> =>
    db
      .select({ one: sql`1`.as("one") })
      .from(table)
      .where(where)
      .limit(maxCounted);
  const { totals, pending, asked, momo, stored, dead, reported, pause, setup } = await read(db, {
    pause: workPause.query(db),
    setup: setupList.query(db),
    totals: db
      .select({ bucket: orderTotals.bucket, count: orderTotals.count })
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, "ever"))),
    pending: someOf(topUps, eq(topUps.status, "pending")),
    asked: someOf(payouts, awaitsAdmin),
    reported: someOf(problems, eq(problems.status, "open")),
    momo: someOf(momoMessages, isNotNull(momoMessages.reason)),
    stored: someOf(incidents, among(incidents.kind, incidentKindsFor(admin))),
    dead: someOf(jobs, eq(jobs.status, "dead")),
  });
  const countOf = (status: OrderStatus): number => totals.find(({ bucket }) => bucket === status)?.count ?? 0;
  return ok({
    countedAt: shop.now(),
    pendingOrders: countOf("pending"),
    processingOrders: countOf("processing"),
    pendingTopUps: decidesTopUps(admin) ? pending.length : 0,
    waitingPayouts: isAdmin(admin) ? asked.length : 0,
    isPaused: workPause.from(pause).isPaused,
    isSettingUp: isAdmin(admin) && isSettingUp(setupList.from(setup), countOf("completed")),
    openProblems: reported.length,
    momoToReview: isAdmin(admin) ? momo.length : 0,
    incidents: stored.length + (isAdmin(admin) ? dead.length : 0),
  });
}
