import { count, eq, max, sql } from "drizzle-orm";
import { auditWrite, commit, insertRows, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { isJob, workPause } from "#domain/kernel/outbox";
import { stopRestoredMailingsWrites } from "#domain/messaging/announcements";
import { resetEmailJob } from "#domain/messaging/messages";
import { resetChainWrites, topUps } from "#domain/money/top-ups";
import { type Books, recountBooks } from "#domain/office/books";
import { type Connection, holdRestoredKeyWrites, refuseWhileKeysHeld } from "#domain/office/connections";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";
import { untoldSales } from "#tables/messaging/sales-digests";
import { chatLinkCodes } from "#tables/messaging/telegram";
import { transfers } from "#tables/money/wallet";
import { passwordResets, resetCodes, sessions } from "#tables/people/accounts";
import { payments } from "#tables/selling/checkout";
import { describeSince } from "#values/reconciliation";
import { ok, type Result } from "#values/result";
import { holdOpenOrders, holdOwedRefunds } from "./hold-orders";
import { startSearches } from "./search-suppliers";
import { stopMoneyWrites, unreconciledSince } from "./stop-money";

export interface Recovery {
  books: Books;
  heldOrders: number;
  heldTopUps: number;
  heldKeys: number;
  /** When money last moved in the restored data, formatted for display. Whatever came later is lost. */
  lostSince: string;
}

/**
 * Makes a restored database safe to run: deliveries and payments made since the backup still happened. The
 * first transaction pauses outgoing work, and stops payouts and refunds. It is safe to run again after an
 * interruption. `replacedConnections` are those that the shop had just before the restore, if they are known.
 */
export async function recover(
  shop: Shop,
  replacedConnections: readonly Connection[] = [],
): Promise<Recovery> {
  const { db } = shop;
  const [last] = await db.select({ at: max(transfers.createdAt) }).from(transfers);
  const since = await unreconciledSince(shop, last?.at ?? 0);
  const lostSince = describeSince(since);
  const detail = `Check the held orders and top-ups, and the payments and deliveries since ${lostSince}, which the shop may lack.`;
  const paused = { kind: "work_paused", subject: "shop", detail, createdAt: shop.now() } as const;
  await commit(db, [
    workPause.change(db, { isPaused: true }),
    ...insertRows(incidents, [paused], "on conflict do nothing"),
    ...stopMoneyWrites(shop, since),
    ...endAccessWrites(shop),
    ...(await holdRestoredKeyWrites(shop, replacedConnections)),
    holdTopUpsWrite(shop),
    ...resetChainWrites(shop),
    ...skipAlertIdsWrites(shop),
    ...stopRestoredMailingsWrites(shop),
    // Its order may have been placed and delivered since, so paying it now only credits the wallet.
    db.update(payments).set({ line: null }).where(eq(payments.status, "open")),
    // Their agents have most likely heard of these sales, and would take a second message for new ones.
    db.delete(untoldSales),
    auditWrite(shop, null, "paused outgoing work after a restore"),
  ]);
  await holdOpenOrders(shop);
  await startSearches(shop);
  await holdOwedRefunds(shop);
  const held = await db
    .select({ kind: incidents.kind, count: count() })
    .from(incidents)
    .groupBy(incidents.kind);
  const countOf = (kind: string): number => held.find((row) => row.kind === kind)?.count ?? 0;
  return {
    books: await recountBooks(shop),
    heldOrders: countOf("restored_order"),
    heldTopUps: countOf("restored_top_up"),
    heldKeys: countOf("restored_key"),
    lostSince,
  };
}

/** Lets jobs run again after a restore. Held orders and top-ups stay held, and payouts and refunds stopped. */
export async function resumeWork(shop: Shop, admin: User): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const held = await refuseWhileKeysHeld(shop);
  if (held) return held;
  await commit(shop.db, [
    workPause.change(shop.db, { isPaused: false }),
    ...closeIncidentWrites(shop, ["work_paused"], ["shop"], admin.id),
    auditWrite(shop, admin.id, "resumed outgoing work after a restore"),
  ]);
  return ok(null);
}

/** Deletes sessions and one-use links, since any of them may have been ended or used after the backup. */
function endAccessWrites({ db }: Shop): Write[] {
  return [
    db.delete(sessions),
    db.delete(passwordResets),
    db.delete(resetCodes),
    db.delete(chatLinkCodes),
    db.delete(jobs).where(isJob(resetEmailJob)),
  ];
}

/**
 * Buttons in the admins' chats carry the ids of alerts that the restore lost, and would act on the next
 * alerts to get those ids. Restarting the sequence at the current timestamp skips them all.
 */
function skipAlertIdsWrites({ now }: Shop): Write[] {
  return [
    sql`delete from sqlite_sequence where name = 'alerts'`,
    sql`insert into sqlite_sequence (name, seq) values ('alerts', cast(${now()} as integer))`,
  ];
}

function holdTopUpsWrite({ now }: Shop): Write {
  return sql`insert into ${incidents} (cause, subject, detail, created_at)
    select 'restored_top_up', reference,
      printf('GH₵\u00a0%,d.%02d for %s.', amount_pesewas / 100, amount_pesewas % 100, username), ${now()}
    from ${topUps} join ${users} on ${users.id} = ${topUps.userId}
    where ${topUps.status} = 'pending' on conflict do nothing`;
}
