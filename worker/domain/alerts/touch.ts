import { and, type SQL, sql } from "drizzle-orm";
import type { Write } from "../core/batch";
import { among } from "../core/rows";
import type { Shop } from "../core/shop";
import { jobs } from "../outbox/tables";
import { alerts } from "./tables";

/**
 * The writes that bring every admin's copy of these subjects' alerts up to date, to commit with the
 * change. A subject that has no open alert adds no job.
 */
export function touchAlerts(
  shop: Shop,
  actorId: string | null,
  subjects: readonly string[],
  causes: readonly string[] = [""],
): Write[] {
  if (!shop.services.telegram || subjects.length === 0) return [];
  const open = and(sql`is_settled = 0`, among(alerts.subject, subjects), among(alerts.cause, causes));
  return redraw(shop, open, actorId);
}

export function redraw({ db, now }: Shop, which: SQL | undefined, actorId: string | null = null): Write[] {
  return [
    db
      .update(alerts)
      .set({ version: sql`${alerts.version} + 1`, ...(actorId && { actorId }) })
      .where(which),
    sql`insert into ${jobs} (lane, kind, subject, run_at, created_at)
      select distinct 'telegram', 'show_alerts', admin_id, ${now()}, ${now()} from ${alerts} where ${which}`,
  ];
}
