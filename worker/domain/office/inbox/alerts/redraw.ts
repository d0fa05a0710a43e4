import { and, type SQL, sql } from "drizzle-orm";
import { among, type Shop, type Write } from "#domain/kernel";
import { defineJob, selectedJobWrites } from "#domain/kernel/outbox";
import { telegramPort } from "#domain/messaging/telegram";
import { lotsOf, type OrdersChange } from "#domain/selling/orders";
import { momoMessages, momoOutcomes } from "#tables/money/top-ups/momo";
import { alerts } from "../tables";

/** The payload is the id of the admin whose chat is behind. */
export const showAlertsJob = defineJob("show_alerts", { lane: "telegram", isSingle: true });

type Change<Fields> = Fields & { actorId: string | null };
/** `kinds` is given when the subjects are those of incidents. */
type Subjects = { subjects: readonly string[]; kinds?: readonly string[] };

/** Literal, so that SQLite uses the partial index of open alerts. */
const isOpenAlert = sql`is_settled = 0`;

/** Brings every admin's open alerts about these subjects up to date. With none open, it writes no row. */
export function refreshAlerts(shop: Shop, { actorId, subjects, kinds = [""] }: Change<Subjects>): Write[] {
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
  const admins = sql`select distinct admin_id as subject from ${alerts} where ${which}`;
  return [
    ...selectedJobWrites(shop, showAlertsJob, admins),
    shop.db.update(alerts).set(changes).where(which),
  ];
}

// The rest subscribe to events, so that the alerts are marked in the transaction of the change.

export function refreshLotAlerts(shop: Shop, { actorId, steps }: OrdersChange): Write[] {
  return refreshAlerts(shop, { actorId, subjects: lotsOf(steps) });
}

export function refreshTopUpAlerts(shop: Shop, change: Change<{ references: string[] }>): Write[] {
  return refreshAlerts(shop, { actorId: change.actorId, subjects: change.references });
}

export function refreshPayoutAlert(shop: Shop, change: Change<{ reference: string }>): Write[] {
  return refreshAlerts(shop, { actorId: change.actorId, subjects: [change.reference] });
}

export function refreshProblemAlert(shop: Shop, change: Change<{ problemId: string }>): Write[] {
  return refreshAlerts(shop, { actorId: change.actorId, subjects: [change.problemId] });
}

export function refreshRefundedProblemAlerts(
  shop: Shop,
  { actorId, notes }: Change<{ notes: SQL }>,
): Write[] {
  return redrawWrites(shop, sql`${isOpenAlert} and subject in (select problem_id from (${notes}))`, actorId);
}

/** A payment leaves the review list in many ways, so this looks for alerts that still show one that has left. */
export function refreshMomoAlerts(shop: Shop): Write[] {
  const hasItsMessage = sql`${momoMessages.fingerprint} = ${alerts.subject}`;
  const reviewed = sql`select ${alerts.subject} from ${alerts} cross join ${momoMessages} on ${hasItsMessage}
    where ${isOpenAlert} and version = shown_version and ${alerts.kind} = 'momo' and ${momoMessages.reason} is null`;
  const reviewer = sql`(select ${momoOutcomes.actorId} from ${momoMessages}
    join ${momoOutcomes} on ${momoOutcomes.messageId} = ${momoMessages.id} where ${hasItsMessage})`;
  return redrawWrites(shop, sql`${isOpenAlert} and subject in (${reviewed})`, reviewer);
}
