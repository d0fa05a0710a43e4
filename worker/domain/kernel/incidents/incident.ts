import { and, eq, inArray } from "drizzle-orm";
import { among, insertRows } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import { announce } from "#domain/kernel/outbox/announce";
import type { Shop } from "#domain/kernel/shop";
import { touchAlerts } from "#domain/office/inbox/alerts/touch";
import { incidents } from "./tables";

/** Why something needs an admin, as the heading that it is listed under. */
export const causes = {
  work_paused: "Outgoing work is paused after a restore",
  books_differ: "The books do not add up",
  unknown_outcome: "Not known whether the supplier bought it",
  restored_order: "Open in the backup, and may have been sent since",
  restored_top_up: "Pending in the backup, and may have been approved since",
  failed_after_delivery: "Reported failed after it was completed",
  accepted_unexpectedly: "With the supplier after it was marked as not bought",
  delivered_unexpectedly: "Delivered after it was refunded or taken back from the supplier",
  payment_mismatch: "Paid with the wrong amount or currency",
  payment_disputed: "Disputed at Paystack",
  payment_refunded: "Refund at Paystack",
  momo_reversed: "A mobile-money payment was reversed",
  momo_withheld: "A mobile-money payment is withheld, and may be reversed",
  momo_fork: "Two mobile-money messages contradict each other",
  momo_gap: "A mobile-money message is missing or false",
  momo_silent: "The mobile-money phone is silent",
  supplier_out_of_funds: "Supplier out of funds",
  network_paused: "Sending paused after repeated refusals",
  supplier_refused: "Refused by the supplier",
  supplier_low_balance: "Supplier's balance is low",
  long_wait: "Waiting a long time at the supplier",
} as const;

export type IncidentKind = keyof typeof causes;
export type Incident = typeof incidents.$inferSelect;
export type NewIncident = Pick<Incident, "kind" | "subject" | "detail">;

/** Raising an incident that is already open only rewords it and its alerts, so an admin hears of it once. */
export function incidentWrites(shop: Shop, raised: readonly NewIncident[]): Write[] {
  const createdAt = shop.now();
  const rows = raised.map((incident) => ({ ...incident, detail: incident.detail.slice(0, 1000), createdAt }));
  const subjects = raised.map(({ subject }) => subject);
  return [
    ...insertRows(
      incidents,
      rows,
      "on conflict do update set detail = excluded.detail where detail != excluded.detail",
    ),
    ...announce(shop, "concern_raised", subjects),
  ];
}

/** Gives an open incident, and the alerts that show it, what is true now. It opens none. */
export function rewordIncidentWrites(shop: Shop, { kind, subject, detail }: NewIncident): Write[] {
  const isIt = and(eq(incidents.subject, subject), eq(incidents.kind, kind));
  return [
    shop.db.update(incidents).set({ detail }).where(isIt),
    ...touchAlerts(shop, null, [subject], [kind]),
  ];
}

/** `actorId` is whom the alerts name as having settled them. */
export function closeIncidentWrites(
  shop: Shop,
  settled: readonly IncidentKind[],
  subjects: readonly string[],
  actorId: string | null = null,
): Write[] {
  if (subjects.length === 0) return [];
  return [
    shop.db
      .delete(incidents)
      .where(and(among(incidents.subject, subjects), inArray(incidents.kind, settled))),
    ...touchAlerts(shop, actorId, subjects, settled),
  ];
}
