import { and, count, gt, gte, inArray, lt, not, sql } from "drizzle-orm";
import { commit, insertRows, type Shop } from "#domain/kernel";
import { type Incident, incidentWrites } from "#domain/kernel/incidents";
import { abandonedPurchases, isPurchaseCharged, pruneAbandonedWrite } from "#domain/selling/checkout";
import { storeById } from "#domain/selling/stores";
import { hourMs, minuteMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { storePath } from "#values/store-links";
import { guestCheckouts, guestFloods } from "./tables";

/** A flood is this many unpaid checkouts in the window, if they are nearly all that a store had. */
export const floodSize = 50;
const floodShare = 0.8;
const floodWindowMinutes = 15;
/** A flood that resumes sooner is the same one. */
export const floodEndsAfterMs = 6 * hourMs;

interface Flood {
  storeId: string;
  unpaid: number;
  total: number;
}

/**
 * Prunes checkouts that were never paid, and tells the admins of a new flood. A flood closes nothing, or a
 * rival could close any store.
 */
export async function sweepGuests(shop: Shop): Promise<void> {
  const { db } = shop;
  const now = shop.now();
  const isUnpaid = not(isPurchaseCharged(guestAccountId, sql`guest_checkouts.id`));
  const storeId = sql<string>`coalesce(${guestCheckouts.storeId}, '')`;
  const unpaid = sql<number>`sum(${isUnpaid})`;
  const { floods, known } = await commit(
    db,
    [
      db
        .delete(guestCheckouts)
        .where(and(inArray(guestCheckouts.id, abandonedPurchases(shop, guestAccountId)), isUnpaid)),
      pruneAbandonedWrite(shop, guestAccountId),
      db.delete(guestFloods).where(lt(guestFloods.seenAt, now - floodEndsAfterMs)),
    ],
    {
      floods: db
        .select({ storeId, unpaid, total: count() })
        .from(guestCheckouts)
        .where(gt(guestCheckouts.createdAt, now - floodWindowMinutes * minuteMs))
        .groupBy(storeId)
        .having(gte(unpaid, sql`max(${floodSize}, count(*) * ${floodShare})`)),
      known: db.select().from(guestFloods),
    },
  );
  const fresh = floods.filter((flood) => !known.some((one) => one.storeId === flood.storeId));
  const seen = floods.map((flood) => ({ storeId: flood.storeId, seenAt: now }));
  await commit(db, [
    ...insertRows(guestFloods, seen, "on conflict do update set seen_at = excluded.seen_at"),
    ...incidentWrites(shop, await Promise.all(fresh.map((flood) => incidentOf(shop, flood)))),
  ]);
}

async function incidentOf({ db }: Shop, { storeId, unpaid, total }: Flood): Promise<Incident> {
  const [store] = storeId ? await storeById(db, storeId) : [];
  const subject = store ? storePath(store.slug) : "/buy";
  const where = `${store?.name ?? "the shop's own page"} (${subject})`;
  return {
    kind: "checkout_flood",
    subject,
    detail: `${unpaid} of ${total} checkouts at ${where} in ${floodWindowMinutes} minutes were not paid.`,
  };
}
