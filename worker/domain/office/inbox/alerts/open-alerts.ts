import { and, eq, lt } from "drizzle-orm";
import { insertRows } from "#domain/kernel/database/rows";
import { commit, read, type Write } from "#domain/kernel/database/transaction";
import { incidents } from "#domain/kernel/incidents/tables";
import { done, handle, type JobHandler, type JobType } from "#domain/kernel/outbox/job";
import type { Shop } from "#domain/kernel/shop";
import { messagesWhere } from "#domain/money/momo/message";
import { momoMessages } from "#domain/money/momo/tables";
import { orders } from "#domain/selling/orders/tables";
import { dayMs } from "#values/dates";
import { incidentKinds, type StoredIncidentKind } from "#values/incidents";
import {
  failureAlertJob,
  incidentAlertJob,
  lotAlertJob,
  momoAlertJob,
  problemAlertJob,
  topUpAlertJob,
} from "../jobs";
import { alerts, supportMessages } from "../tables";
import type { AlertKind } from "./kinds";
import { needsPerson } from "./read-alerts";
import { type Listener, listListeners } from "./recipients";
import { touchAlerts } from "./redraw";

export interface NewAlert {
  kind: AlertKind;
  subject: string;
  incidentKind?: StoredIncidentKind;
}

/** Longer than an order waits, so that its buttons last. */
const keptMs = 30 * dayMs;

export const alertHandlers: JobHandler[] = [
  opening(topUpAlertJob, async (_shop, subject) => [{ kind: "top_up", subject }]),
  opening(problemAlertJob, async (_shop, subject) => [{ kind: "problem", subject }]),
  opening(failureAlertJob, async (_shop, subject) => [{ kind: "failure", subject }]),
  opening(momoAlertJob, async ({ db }, subject) => {
    const { found } = await read(db, { found: messagesWhere(db, eq(momoMessages.fingerprint, subject)) });
    return found[0]?.reason ? [{ kind: "momo", subject }] : [];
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

function opening(
  job: JobType<string>,
  find: (shop: Shop, subject: string) => Promise<NewAlert[]>,
): JobHandler {
  return handle(job, async (shop, subject) => {
    const found = await find(shop, subject);
    if (found.length > 0) await commit(shop.db, openAlerts(shop, await listListeners(shop), found));
    return done;
  });
}

/** A copy for each listener who wants that kind and has none open. One that is open is brought up to date. */
export function openAlerts(shop: Shop, listeners: readonly Listener[], opened: readonly NewAlert[]): Write[] {
  const copies = listeners.flatMap(({ admin, kinds }) =>
    opened
      .filter(({ kind }) => kinds.includes(kind))
      .map((alert) => ({ ...alert, adminId: admin.id, createdAt: shop.now() })),
  );
  const subjects = [...new Set(copies.map(({ subject }) => subject))];
  return [
    ...insertRows(alerts, copies, "on conflict do nothing"),
    ...touchAlerts(
      shop,
      null,
      subjects,
      opened.map(({ incidentKind }) => incidentKind ?? ""),
    ),
  ];
}

export async function pruneAlerts({ db, now }: Shop): Promise<void> {
  await commit(db, [
    db.delete(alerts).where(lt(alerts.createdAt, now() - keptMs)),
    db.delete(supportMessages).where(lt(supportMessages.createdAt, now() - keptMs)),
  ]);
}
