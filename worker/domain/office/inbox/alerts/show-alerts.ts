import { and, countDistinct, eq, gt, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { among, commit, type Shop, type Write } from "#domain/kernel";
import { done, type JobOutcome, jobWrites } from "#domain/kernel/outbox";
import { chatPaceMs } from "#domain/messaging/telegram";
import { minuteMs } from "#values/dates";
import { alerts } from "../tables";
import { kindsFor } from "./kinds";
import { type Alert, type AlertRow, maxMessagesInMinute, readAlerts } from "./read-alerts";
import { listRecipients, type Recipient } from "./recipients";
import { showAlertsJob } from "./redraw";

/** Sends one message about these alerts, or edits the one named. Several make a digest. */
export type Draw = (
  chatId: number,
  shown: Alert[],
  edits: number | undefined,
) => Promise<JobOutcome & { messageId?: number }>;

/** What came of a call to Telegram, and the writes that record it. */
type Drawn = [JobOutcome, Write[]];

const maxAlertsInDigest = 500;
const more: JobOutcome = { end: "again", afterMs: chatPaceMs };

/**
 * Sends or edits one message of an admin's chat, and asks to run again until none is behind. It is a
 * single job, so that no alert is sent twice and no old edit lands last.
 */
export async function showAlerts(shop: Shop, adminId: string, draw: Draw): Promise<JobOutcome> {
  const recipient = (await listRecipients(shop)).find(({ admin }) => admin.id === adminId);
  if (!recipient) {
    await shop.db.delete(alerts).where(behind(adminId));
    return done;
  }
  const { hasUnsent, toEdit, room } = await readBacklog(shop, recipient);
  // New alerts go first. There are few such messages in a minute, where edits may never end.
  const isSending = hasUnsent && room > 0;
  if (!isSending && toEdit.length === 0) return hasUnsent ? more : done;
  const [outcome, writes] = await (isSending
    ? sendNew(shop, recipient, room, draw)
    : edit(shop, recipient, toEdit, draw));
  if (outcome.end === "again" || outcome.end === "failed") return outcome;
  // A message that Telegram will never take is passed over. This job dies of it, and another goes on.
  const isDead = outcome.end === "dead";
  await commit(shop.db, [...writes, ...jobWrites(shop, showAlertsJob, isDead ? [adminId] : [])]);
  return isDead ? outcome : more;
}

function behind(adminId: string): SQL | undefined {
  return and(eq(alerts.adminId, adminId), sql`version > shown_version`);
}

/** Whether any alert is unsent, the alerts of the next message to edit, and how many messages this minute has room for. */
async function readBacklog(
  { db, now }: Shop,
  { admin, chatId, kinds }: Recipient,
): Promise<{ hasUnsent: boolean; toEdit: AlertRow[]; room: number }> {
  const own = behind(admin.id);
  // A message in a chat that was since unlinked is left as it is.
  const isWanted = sql`iif(${alerts.messageId} is null, ${among(alerts.kind, kinds)},
    ${alerts.chatId} = ${chatId} and ${among(alerts.kind, kindsFor(admin))})`;
  const outdated = db
    .select({ messageId: alerts.messageId })
    .from(alerts)
    .where(and(own, isNotNull(alerts.messageId)))
    .orderBy(alerts.shownAt)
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
        .select({ id: alerts.id })
        .from(alerts)
        .where(and(own, isNull(alerts.messageId)))
        .limit(1),
      lately: db
        .select({ count: countDistinct(alerts.messageId).as("sent") })
        .from(alerts)
        .where(and(eq(alerts.chatId, chatId), gt(alerts.sentAt, now() - minuteMs))),
    },
  );
  return { hasUnsent: unsent.length > 0, toEdit, room: maxMessagesInMinute - (lately[0]?.count ?? 0) };
}

/** Sends the oldest unsent alert, or a digest if they would not all fit the minute. Settled ones are dropped first. */
async function sendNew(shop: Shop, { admin, chatId }: Recipient, room: number, draw: Draw): Promise<Drawn> {
  const { db, now } = shop;
  const unsent = await db
    .select()
    .from(alerts)
    .where(and(behind(admin.id), isNull(alerts.messageId)))
    .orderBy(alerts.id)
    .limit(maxAlertsInDigest);
  const open = (await readAlerts(shop, admin, unsent)).filter(({ isSettled }) => !isSettled);
  const overtaken = unsent.filter((row) => !open.some(({ id }) => id === row.id));
  if (overtaken.length > 0 || open.length === 0) {
    await db.delete(alerts).where(withIds(overtaken));
    return [{ end: "again", afterMs: 0 }, []];
  }

  const shown = open.length > room ? open : open.slice(0, 1);
  const sending = unsent.slice(0, shown.length);
  const sent = await draw(chatId, shown, undefined);
  if (!sent.messageId) return [sent, [db.delete(alerts).where(withIds(sending))]];
  const message = { chatId, messageId: sent.messageId, sentAt: now() };
  return [sent, [db.update(alerts).set(message).where(withIds(sending)), markShown(shop, sending, shown)]];
}

async function edit(shop: Shop, { admin, chatId }: Recipient, rows: AlertRow[], draw: Draw): Promise<Drawn> {
  const shown = await readAlerts(shop, admin, rows);
  const outcome = shown.length > 0 ? await draw(chatId, shown, rows[0]?.messageId ?? undefined) : done;
  return [outcome, [markShown(shop, rows, shown)]];
}

function withIds(rows: readonly AlertRow[]): SQL {
  const ids = rows.map(({ id }) => id);
  return among(alerts.id, ids);
}

/** An alert that changed while it was being drawn stays behind, and open. */
function markShown({ now }: Shop, rows: readonly AlertRow[], shown: readonly Alert[]): Write {
  const open = new Set(shown.filter(({ isSettled }) => !isSettled).map(({ id }) => id));
  const versions = JSON.stringify(rows.map(({ id, version }) => [id, version, !open.has(id)]));
  return sql`update ${alerts} set shown_version = value ->> 1, shown_at = ${now()},
    is_settled = is_settled or (value ->> 2 and version = value ->> 1)
    from json_each(${versions}) where ${alerts.id} = value ->> 0`;
}
