import { and, type SQL, sql } from "drizzle-orm";
import { among, defineJob, type Shop, selectedJobWrites, type Write } from "#domain/kernel";
import { telegramPort } from "#domain/messaging/telegram";
import { alerts } from "../tables";

/** The payload is the id of the admin whose chat is behind. */
export const showAlertsJob = defineJob("show_alerts", { lane: "telegram", isSingle: true });

/** `kinds` is given when the subjects are those of incidents. */
type Change = { actorId: string | null; subjects: readonly string[]; kinds?: readonly string[] };

/** Literal, so that SQLite uses the partial index of open alerts. */
export const isOpenAlert = sql`is_settled = 0`;

/** Brings every admin's open alerts about these subjects up to date. With none open, it writes no row. */
export function refreshAlerts(shop: Shop, { actorId, subjects, kinds = [""] }: Change): Write[] {
  const which = and(isOpenAlert, among(alerts.subject, subjects), among(alerts.incidentKind, kinds));
  return subjects.length > 0 ? redrawWrites(shop, which, actorId) : [];
}

/** Asks for the job of each chat that has any of these alerts, and marks them as behind. */
export function redrawWrites(
  shop: Shop,
  which: SQL | undefined,
  actorId: string | SQL | null = null,
): Write[] {
  if (!telegramPort.of(shop)) return [];
  const changes = { version: sql`version + 1`, actorId: sql`coalesce(${actorId}, actor_id)` };
  return [
    ...selectedJobWrites(
      shop,
      showAlertsJob,
      sql`select distinct admin_id as subject from ${alerts} where ${which}`,
    ),
    shop.db.update(alerts).set(changes).where(which),
  ];
}
