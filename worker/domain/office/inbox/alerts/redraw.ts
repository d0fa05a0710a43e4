import { and, type SQL, sql } from "drizzle-orm";
import { among } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import { selectedJobWrites } from "#domain/kernel/outbox/enqueue";
import type { Shop } from "#domain/kernel/shop";
import { showAlertsJob } from "../jobs";
import { alerts } from "../tables";

/**
 * The writes that bring every admin's copy of these subjects' alerts up to date, to commit with the
 * change. A subject that has no open alert adds no job.
 */
export function touchAlerts(
  shop: Shop,
  actorId: string | null,
  subjects: readonly string[],
  incidentKinds: readonly string[] = [""],
): Write[] {
  if (!shop.services.telegram || subjects.length === 0) return [];
  const open = and(
    sql`is_settled = 0`,
    among(alerts.subject, subjects),
    among(alerts.incidentKind, incidentKinds),
  );
  return redraw(shop, open, actorId);
}

/** Marks these alerts as behind, and asks for the one job of each chat that has any of them. */
export function redraw(shop: Shop, which: SQL | undefined, actorId: string | null = null): Write[] {
  const chats = sql`select distinct admin_id as subject from ${alerts} where ${which}`;
  return [
    shop.db
      .update(alerts)
      .set({ version: sql`${alerts.version} + 1`, ...(actorId && { actorId }) })
      .where(which),
    ...selectedJobWrites(shop, showAlertsJob, chats),
  ];
}
