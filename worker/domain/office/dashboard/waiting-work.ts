import { and, eq, isNotNull } from "drizzle-orm";
import { among } from "#domain/kernel/database/rows";
import { read } from "#domain/kernel/database/transaction";
import { incidents } from "#domain/kernel/incidents/tables";
import { jobs } from "#domain/kernel/outbox/tables";
import { workPause } from "#domain/kernel/outbox/work-pause";
import type { Shop } from "#domain/kernel/shop";
import { momoMessages } from "#domain/money/momo/tables";
import { topUps } from "#domain/money/top-ups/tables";
import { troublesFor } from "#domain/office/inbox/remedies";
import { adminsOnly, handlesOrders, isAdmin, type Standing } from "#domain/people/accounts/permissions";
import { orderTotals } from "#domain/selling/orders/tables";
import { problems } from "#domain/selling/problems/tables";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";

export interface WaitingWork {
  pendingOrders: number;
  processingOrders: number;
  /** Stops at `maxCounted`. */
  pendingTopUps: number;
  /** Stops at `maxCounted`. */
  momoToReview: number;
  /** Concerns and dead jobs. Each count stops at `maxCounted`. */
  troubles: number;
  /** Stops at `maxCounted`. */
  openProblems: number;
  /** All outgoing work is paused after a restore. */
  isPaused: boolean;
  /** Tells the newer of two counts, since a page gets them from its loader and from its socket. */
  countedAt: number;
}

/** These have no running total, and every admin page asks, so the count is bounded. */
const maxCounted = 100;

export async function countWaitingWork(shop: Shop, admin: Standing): Promise<Result<WaitingWork>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const { totals, pending, momo, raised, dead, reported, pause } = await read(db, {
    pause: workPause.query(db),
    totals: db
      .select({ standing: orderTotals.standing, count: orderTotals.count })
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, "ever"))),
    pending: db.select({ id: topUps.id }).from(topUps).where(eq(topUps.status, "pending")).limit(maxCounted),
    reported: db
      .select({ id: problems.id })
      .from(problems)
      .where(eq(problems.status, "open"))
      .limit(maxCounted),
    momo: db
      .select({ id: momoMessages.id })
      .from(momoMessages)
      .where(isNotNull(momoMessages.reason))
      .limit(maxCounted),
    raised: db
      .select({ id: incidents.id })
      .from(incidents)
      .where(among(incidents.kind, troublesFor(admin)))
      .limit(maxCounted),
    dead: db.select({ id: jobs.id }).from(jobs).where(eq(jobs.status, "dead")).limit(maxCounted),
  });
  const countOf = (status: OrderStatus): number =>
    totals.find(({ standing }) => standing === status)?.count ?? 0;
  return ok({
    countedAt: shop.now(),
    pendingOrders: countOf("pending"),
    processingOrders: countOf("processing"),
    pendingTopUps: isAdmin(admin) ? pending.length : 0,
    isPaused: workPause.from(pause).isPaused,
    openProblems: reported.length,
    momoToReview: isAdmin(admin) ? momo.length : 0,
    troubles: raised.length + (isAdmin(admin) ? dead.length : 0),
  });
}
