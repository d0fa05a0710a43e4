import { and, eq, not, sql } from "drizzle-orm";
import { keyset, read, type Shop } from "#domain/kernel";
import { spentKeys } from "#domain/kernel/idempotency";
import { restoreStop } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { type Earnings, earningsReads, toEarnings } from "./earnings";
import { type EarningsLine, historyQuery, toHistory } from "./history";
import { holdEnd, holdMs, isInDoubt } from "./hold";
import { refuseAnyMove } from "./move-rules";
import { earningsSettings } from "./settings";
import { commissions, earningsEntries, isHeld } from "./tables";

export interface EarningsOverview extends Earnings {
  /** The part of what is pending that awaits delivery. The rest is in its hold. */
  undeliveredPesewas: number;
  holdHours: number;
  /** When the next hold ends, if any is running. */
  nextAvailableAt: number | null;
  /** Why nothing may be withdrawn for now, whatever is available. */
  stoppage: string | null;
  /** Whether the query's idempotency key has been used. */
  isKeySpent: boolean;
  history: Page<EarningsLine>;
}

interface OverviewQuery extends PageRequest {
  /** Whose earnings, when they are not the viewer's own. */
  userId?: string | undefined;
  /** The key of the form that the page shows. */
  idempotencyKey?: string | undefined;
}

/** All that the earnings page shows, in one round trip. */
export async function getEarningsOverview(
  shop: Shop,
  viewer: User,
  query: OverviewQuery,
): Promise<Result<EarningsOverview>> {
  const { userId = viewer.id, idempotencyKey: key } = query;
  if (userId !== viewer.id && !isAdmin(viewer)) return adminsOnly;
  const page = keyset(earningsEntries, query);
  if (!page.ok) return page;
  const { db } = shop;
  const now = shop.now();
  const isHers = eq(commissions.userId, userId);
  const rows = await read(db, {
    ...earningsReads(db, userId, now),
    restoreStop: restoreStop.query(db),
    settings: earningsSettings.query(db),
    undelivered: db
      .select({ pesewas: sql<number>`coalesce(sum(${commissions.amountPesewas}), 0)` })
      .from(commissions)
      .where(and(isHers, eq(commissions.state, "undelivered"))),
    next: db
      .select({ at: holdEnd })
      .from(commissions)
      .where(and(isHers, isHeld, sql`${commissions.deliveredAt} > ${now} - ${holdMs}`, not(isInDoubt)))
      .orderBy(commissions.deliveredAt)
      .limit(1),
    keys: spentKeys(db, key ? [{ actorId: viewer.id, key }] : []),
    entries: historyQuery(db, userId, page.value),
  });
  return ok({
    ...toEarnings(rows),
    undeliveredPesewas: rows.undelivered[0]?.pesewas ?? 0,
    holdHours: earningsSettings.from(rows.settings).holdHours,
    nextAvailableAt: rows.next[0]?.at ?? null,
    stoppage: refuseAnyMove(rows)?.message ?? null,
    isKeySpent: rows.keys.length > 0,
    history: toHistory(page.value, rows.entries, now),
  });
}
