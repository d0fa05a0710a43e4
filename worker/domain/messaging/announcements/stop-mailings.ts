import { and, eq, inArray, type SQL } from "drizzle-orm";
import { auditWriteIfChanged, commit, read, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { broadcastNews, withdrawBroadcastWrite } from "#domain/messaging/notifications";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { audiences, channelLabels } from "#values/announcements";
import { ok, type Result, refuse } from "#values/result";
import { mailingJobWrites } from "./jobs";
import { announcements, mailings, recipients } from "./tables";

const isUnfinished = inArray(mailings.status, ["sending", "paused"]);
const noSuchAnnouncement = refuse("not_found", "There is no such announcement.");

/** Sends it to nobody more, and with `withdraws` also takes it out of the app. A few may be on their way. */
export async function stopAnnouncement(
  shop: Shop,
  admin: User,
  id: string,
  { withdraws = false } = {},
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const [isIt, isOfIt] = [eq(announcements.id, id), eq(mailings.announcementId, id)];
  const { found, own } = await read(db, {
    found: db.select().from(announcements).where(isIt),
    own: db.select({ id: mailings.id }).from(mailings).where(isOfIt),
  });
  if (!found[0]) return noSuchAnnouncement;
  const withdrawal = [
    db.update(announcements).set({ isWithdrawn: true }).where(isIt),
    withdrawBroadcastWrite(shop, id),
    auditWriteIfChanged(shop, admin.id, "took an announcement out of the app"),
  ];
  await commit(db, [
    ...stopWrites(shop, isOfIt, `Stopped by ${admin.username}.`),
    auditWriteIfChanged(shop, admin.id, "stopped an announcement"),
    ...closeIncidentWrites(
      shop,
      ["announcement_paused"],
      own.map((mailing) => mailing.id),
      admin.id,
    ),
    ...(withdraws ? withdrawal : []),
  ]);
  if (withdraws) await shop.live.tellEveryone(broadcastNews.of([...audiences[found[0].audience].levels]));
  return ok(null);
}

/** Sends a paused mailing to those whom it has not tried. */
export async function resumeMailing(shop: Shop, admin: User, id: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const [mailing] = await db.select().from(mailings).where(eq(mailings.id, id));
  if (!mailing) return noSuchAnnouncement;
  if (mailing.status === "stopped") return refuse("wrong_status", `It cannot go on. ${mailing.problem}`);
  await commit(db, [
    db
      .update(mailings)
      .set({ status: "sending", problem: "" })
      .where(and(eq(mailings.id, id), eq(mailings.status, "paused"))),
    auditWriteIfChanged(shop, admin.id, `resumed an announcement by ${channelLabels[mailing.channel]}`),
    ...closeIncidentWrites(shop, ["announcement_paused"], [id], admin.id),
    ...mailingJobWrites(shop, mailing.channel),
  ]);
  return ok(null);
}

/** A backup cannot say who got a message after it was made, so a restore stops every mailing for good. */
export function stopRestoredMailingsWrites(shop: Shop): Write[] {
  return [
    ...stopWrites(shop, undefined, "Stopped by a restore, since the rest may have had it already."),
    withdrawIncidentsWrite(shop.db, { kinds: ["announcement_paused"] }),
  ];
}

function stopWrites({ db }: Shop, which: SQL | undefined, problem: string): Write[] {
  const isStopping = and(which, isUnfinished);
  const stopping = db.select({ id: mailings.id }).from(mailings).where(isStopping);
  return [
    db
      .delete(recipients)
      .where(and(inArray(recipients.mailingId, stopping), eq(recipients.state, "waiting"))),
    db.update(mailings).set({ status: "stopped", problem }).where(isStopping),
  ];
}
