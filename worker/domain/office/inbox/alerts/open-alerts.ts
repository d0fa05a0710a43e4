import { and, eq, isNotNull, lt } from "drizzle-orm";
import { commit, insertRows, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, type JobHandler, type JobType, jobWrites } from "#domain/kernel/outbox";
import { botLane } from "#domain/messaging/telegram";
import { orders } from "#domain/selling/orders";
import { incidents } from "#tables/kernel/incidents";
import { momoMessages } from "#tables/money/top-ups/momo";
import { dayMs, minuteMs } from "#values/dates";
import { incidentKinds, type StoredIncidentKind } from "#values/incidents";
import { alerts, supportMessages } from "../tables";
import type { AlertKind } from "./kinds";
import { needsPerson } from "./read-alerts";
import { listRecipients, type Recipient } from "./recipients";
import { refreshAlerts } from "./redraw";

type NewAlert = { kind: AlertKind; subject: string; incidentKind?: StoredIncidentKind };
type FindAlerts<Payload> = (shop: Shop, subject: string, payload: Payload) => Promise<NewAlert[]>;

// Each of these opens an alert, and its payload is the alert's subject.
export const topUpAlertJob = defineJob("alert_top_up", botLane);
export const payoutAlertJob = defineJob("alert_payout", botLane);
export const problemAlertJob = defineJob("alert_problem", botLane);
const failureAlertJob = defineJob("alert_failure", botLane);
/** The wait lets the payer's claim, or a late message, settle it without an admin. */
export const momoAlertJob = defineJob("alert_momo", { ...botLane, afterMs: 3 * minuteMs });
export const lotAlertJob = defineJob("alert_lot", botLane);
export const incidentAlertJob = defineJob("alert_concern", botLane);
/**
 * A supplier is back. The time makes each return an alert of its own. It waits until the alert of the outage has
 * been settled, since a relapse before then reuses that alert, and "back" would be the last thing that admins read.
 */
export const recoveryAlertJob = defineJob<{ supplier: string; at: number }>("alert_recovery", {
  ...botLane,
  afterMs: 10_000,
  encode: ({ supplier, at }) => ({ subject: `${supplier}/${at}` }),
  decode({ subject }) {
    const [supplier = "", at] = subject.split("/");
    return { supplier, at: Number(at) };
  },
});

/** One alert for each kind of dead job. One about the bot's own would fail too, and call for another. */
export function failureAlertWrites(shop: Shop, { lane, kind }: { lane: string; kind: string }): Write[] {
  return lane === botLane.lane ? [] : jobWrites(shop, failureAlertJob, [kind]);
}

/** Longer than an order waits, so that its buttons last. */
const keptMs = 30 * dayMs;

export const alertHandlers: JobHandler[] = [
  opening(topUpAlertJob, async (_shop, subject) => [{ kind: "top_up", subject }]),
  opening(payoutAlertJob, async (_shop, subject) => [{ kind: "payout", subject }]),
  opening(problemAlertJob, async (_shop, subject) => [{ kind: "problem", subject }]),
  opening(failureAlertJob, async (_shop, subject) => [{ kind: "failure", subject }]),
  opening(recoveryAlertJob, async ({ db }, subject, { supplier }) => {
    const isDownAgain = and(eq(incidents.kind, "supplier_down"), eq(incidents.subject, supplier));
    return (await db.$count(incidents, isDownAgain)) > 0 ? [] : [{ kind: "attention", subject }];
  }),
  opening(momoAlertJob, async ({ db }, subject) => {
    const inReview = and(eq(momoMessages.fingerprint, subject), isNotNull(momoMessages.reason));
    return (await db.$count(momoMessages, inReview)) > 0 ? [{ kind: "momo", subject }] : [];
  }),
  opening(lotAlertJob, async (shop, subject) => {
    const [order] = await shop.db
      .select({ id: orders.id })
      .from(orders)
      .where(and(eq(orders.lot, subject), needsPerson(shop)))
      .limit(1);
    return order ? [{ kind: "order", subject }] : [];
  }),
  opening(incidentAlertJob, async ({ db }, subject) => {
    const open = await db
      .select({ incidentKind: incidents.kind, lot: orders.lot })
      .from(incidents)
      .leftJoin(orders, eq(orders.reference, incidents.subject))
      .where(eq(incidents.subject, subject));
    return open.map(({ incidentKind, lot }) => {
      const { about, alertKind } = incidentKinds[incidentKind];
      const kind = alertKind ?? (about === "order" ? "delivery" : "attention");
      return kind === "order" && lot ? { kind, subject: lot } : { kind, subject, incidentKind };
    });
  }),
];

function opening<Payload>(job: JobType<Payload>, find: FindAlerts<Payload>): JobHandler {
  return handle(job, async (shop, payload, { subject }) => {
    const found = await find(shop, subject, payload);
    if (found.length > 0) await commit(shop.db, alertWrites(shop, await listRecipients(shop), found));
    return done;
  });
}

/** A copy for each recipient who wants that kind and has none open. One that is open is brought up to date. */
export function alertWrites(shop: Shop, recipients: Recipient[], opened: NewAlert[]): Write[] {
  const copies = recipients.flatMap(({ admin, kinds }) =>
    opened
      .filter(({ kind }) => kinds.includes(kind))
      .map((alert) => ({ ...alert, adminId: admin.id, createdAt: shop.now() })),
  );
  const subjects = [...new Set(copies.map(({ subject }) => subject))];
  const kinds = opened.map(({ incidentKind }) => incidentKind ?? "");
  return [
    ...insertRows(alerts, copies, "on conflict do nothing"),
    ...refreshAlerts(shop, { actorId: null, subjects, kinds }),
  ];
}

export async function pruneAlerts({ db, now }: Shop): Promise<void> {
  await commit(db, [
    db.delete(alerts).where(lt(alerts.createdAt, now() - keptMs)),
    db.delete(supportMessages).where(lt(supportMessages.createdAt, now() - keptMs)),
  ]);
}
