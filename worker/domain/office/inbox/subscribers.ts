// Each of these brings the admins' open alerts up to date, in the transaction of the change.
import { type SQL, sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { lotsOf, type OrdersChange } from "#domain/selling/orders";
import { momoMessages, momoOutcomes } from "#tables/money/top-ups/momo";
import { isOpenAlert, redrawWrites, refreshAlerts } from "./alerts/redraw";
import { alerts } from "./tables";

type Change<Fields> = Fields & { actorId: string | null };

export function refreshLotAlerts(shop: Shop, { actorId, steps }: OrdersChange): Write[] {
  return refreshAlerts(shop, { actorId, subjects: lotsOf(steps) });
}

export function refreshTopUpAlerts(shop: Shop, change: Change<{ references: string[] }>): Write[] {
  return refreshAlerts(shop, { actorId: change.actorId, subjects: change.references });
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
