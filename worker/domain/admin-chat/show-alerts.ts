import { and, countDistinct, eq, gt, isNotNull, isNull, lte, min, type SQL, sql } from "drizzle-orm";
import { minuteMs } from "#values/dates";
import { kindsFor } from "../alerts/kinds";
import { alerts, alertTurns } from "../alerts/tables";
import { commit, type Write } from "../core/batch";
import { among } from "../core/rows";
import type { Shop } from "../core/shop";
import { done, type JobOutcome } from "../outbox/job";
import { leaseMs } from "../outbox/run-jobs";
import { type Listener, listListeners } from "./listeners";
import { type Alert, type Matter, readMatters } from "./matters";

/** Sends one message about these matters, or edits the one named. Several make a digest. */
export type Draw = (
  chatId: number,
  matters: Matter[],
  edits: number | undefined,
) => Promise<JobOutcome & { messageId?: number }>;

/** More messages than this in a minute would bury the chat, so the rest become a digest. */
const maxMessagesInMinute = 3;
const maxAlertsInDigest = 500;
const more: JobOutcome = { end: "again", afterMs: 0 };

/** Brings one message of an admin's chat up to date, and asks to run again until none is behind. */
export async function showAlerts(shop: Shop, adminId: string, draw: Draw): Promise<JobOutcome> {
  const { db, now } = shop;
  const endsAt = now() + leaseMs;
  const [turn] = await db
    .insert(alertTurns)
    .values({ adminId, endsAt })
    .onConflictDoUpdate({
      target: alertTurns.adminId,
      set: { endsAt },
      setWhere: lte(alertTurns.endsAt, now()),
    })
    .returning();
  if (!turn) return { end: "again", afterMs: 1000 };
  try {
    const listener = (await listListeners(shop)).find(({ admin }) => admin.id === adminId);
    if (listener) return await showNext(shop, listener, draw);
    await db.delete(alerts).where(behind(adminId));
    return done;
  } finally {
    await db.delete(alertTurns).where(and(eq(alertTurns.adminId, adminId), eq(alertTurns.endsAt, endsAt)));
  }
}

function behind(adminId: string): SQL | undefined {
  return and(eq(alerts.adminId, adminId), sql`version > shown_version`);
}

async function showNext(shop: Shop, { admin, chatId, kinds }: Listener, draw: Draw): Promise<JobOutcome> {
  const { db, now } = shop;
  const own = behind(admin.id);
  // A message in a chat that was since unlinked is left as it is.
  const isWanted = sql`iif(${alerts.messageId} is null, ${among(alerts.kind, kinds)},
    ${alerts.chatId} = ${chatId} and ${among(alerts.kind, kindsFor(admin))})`;
  const outdated = db
    .select({ messageId: alerts.messageId })
    .from(alerts)
    .where(and(own, isNotNull(alerts.messageId)))
    .limit(1);
  const { toEdit, unsent, lately } = await commit(
    db,
    [db.delete(alerts).where(and(own, sql`not ${isWanted}`))],
    {
      toEdit: db
        .select()
        .from(alerts)
        .where(and(eq(alerts.chatId, chatId), sql`${alerts.messageId} = ${outdated}`))
        .orderBy(alerts.id),
      unsent: db
        .select()
        .from(alerts)
        .where(and(own, isNull(alerts.messageId)))
        .orderBy(alerts.id)
        .limit(maxAlertsInDigest),
      lately: db
        .select({ count: countDistinct(alerts.messageId).as("sent"), since: min(alerts.sentAt).as("since") })
        .from(alerts)
        .where(and(eq(alerts.chatId, chatId), gt(alerts.sentAt, now() - minuteMs))),
    },
  );

  if (toEdit[0]?.messageId) {
    const matters = await readMatters(shop, admin, toEdit);
    const outcome = matters.length > 0 ? await draw(chatId, matters, toEdit[0].messageId) : done;
    return record(shop, outcome, markShown(toEdit, matters));
  }
  if (unsent.length === 0) return done;
  const room = maxMessagesInMinute - (lately[0]?.count ?? 0);
  if (room <= 0) return { end: "again", afterMs: (lately[0]?.since ?? now()) + minuteMs - now() };

  const open = (await readMatters(shop, admin, unsent)).filter(({ isSettled }) => !isSettled);
  const isAmong = (matters: Matter[], { id }: Alert): boolean => matters.some((matter) => matter.id === id);
  const overtaken = unsent.filter((alert) => !isAmong(open, alert)).map(({ id }) => id);
  if (overtaken.length > 0) return record(shop, done, [db.delete(alerts).where(among(alerts.id, overtaken))]);

  const matters = open.length > room ? open : open.slice(0, 1);
  const sending = unsent.filter((alert) => isAmong(matters, alert));
  const sent = await draw(chatId, matters, undefined);
  const where = among(
    alerts.id,
    sending.map(({ id }) => id),
  );
  return record(
    shop,
    sent,
    sent.messageId
      ? [
          db.update(alerts).set({ chatId, messageId: sent.messageId, sentAt: now() }).where(where),
          ...markShown(sending, matters),
        ]
      : [db.delete(alerts).where(where)],
  );
}

/** A message that Telegram will never take is passed over, so that it holds up no later one. */
async function record(shop: Shop, outcome: JobOutcome, writes: Write[]): Promise<JobOutcome> {
  if (outcome.end === "again" || outcome.end === "failed") return outcome;
  await commit(shop.db, writes);
  return outcome.end === "dead" ? outcome : more;
}

/** An alert that changed while it was being drawn stays behind, and open. */
function markShown(rows: readonly Alert[], matters: readonly Matter[]): Write[] {
  const open = new Set(matters.filter(({ isSettled }) => !isSettled).map(({ id }) => id));
  const shown = JSON.stringify(rows.map(({ id, version }) => [id, version, !open.has(id)]));
  return [
    sql`update ${alerts} set shown_version = value ->> 1,
      is_settled = is_settled or (value ->> 2 and version = value ->> 1)
      from json_each(${shown}) where ${alerts.id} = value ->> 0`,
  ];
}
