import { type SQL, sql } from "drizzle-orm";
import { hasIncident } from "#domain/kernel/incidents";
import { hourMs } from "#values/dates";
import { earningsSettings } from "./settings";
import { commissions, isHeld } from "./tables";

export const holdMs: SQL<number> = sql`(${earningsSettings.numberIn("holdHours")} * ${hourMs})`;

/** When a delivered commission's hold ends, by the setting as it is now. */
export const holdEnd: SQL<number> = sql`(${commissions.deliveredAt} + ${holdMs})`;

// Names are written out because Drizzle omits the table's name in a one-table query.
const [order, payment] = [sql`commissions.order_reference`, sql`commissions.payment_reference`];

/**
 * A sale that may yet be refunded stays in its hold until an admin has settled or dismissed the incident:
 * its supplier reported a failure after delivery, or its payment is disputed or is being sent back.
 */
export const isInDoubt: SQL = sql`(${hasIncident("failed_after_delivery", order)}
  or ${hasIncident("payment_disputed", payment)} or ${hasIncident("payment_refunded", payment)})`;

/** Matches the commissions whose hold has ended, and that have yet to be released. */
export function isDue(now: number): SQL {
  return sql`${isHeld} and ${commissions.deliveredAt} <= ${now} - ${holdMs} and not ${isInDoubt}`;
}
