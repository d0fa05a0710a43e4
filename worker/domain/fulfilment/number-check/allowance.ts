import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import type { NumberCheck, SupplierName } from "#domain/fulfilment/suppliers";
import type { Read, Shop, Write } from "#domain/kernel";
import { hourMs, minuteMs } from "#values/dates";
import { numberCheckCalls as calls } from "./tables";

/** How long a supplier is left alone after a bad call, unless it asks for longer. */
const restMs = minuteMs;
/** A reply that asks for more than this is more likely misread than meant. */
const longestRestMs = hourMs;

/** A request for some of a supplier's calls. */
export interface Reservation {
  id: string;
  supplier: SupplierName;
  check: NumberCheck;
  buyerId: string;
}

/**
 * Reserves as many of the wanted calls as are allowed, from the first on. It is one statement, so two
 * requests cannot both take the last call. A buyer gets a call only while they have had fewer in the last
 * minute than are left for everyone: of ten, the first buyer can take five, the next three, and so on.
 */
export function reserveWrite({ now }: Shop, reservation: Reservation, wanted: number): Write {
  const { id, supplier, check, buyerId } = reservation;
  const at = now();
  const places = JSON.stringify(Array.from({ length: wanted }, (_, place) => place));
  return sql`insert into ${calls} (reservation, place, supplier, buyer_id, created_at)
    select ${id}, value, ${supplier}, ${buyerId}, ${at}
    from json_each(${places}), (
      select total(created_at > ${at - minuteMs}) as by_all,
        total(created_at > ${at - minuteMs} and buyer_id = ${buyerId}) as by_buyer,
        total(rest_until > ${at}) as rests
      from ${calls} where supplier = ${supplier})
    where rests = 0 and by_buyer + value < ${check.callsAMinute} - by_all - value`;
}

/** How many calls the reservation got, for a later statement of its transaction. */
export function reservedCount({ id }: Reservation): SQL<number> {
  return sql`(select count(*) from ${calls} where reservation = ${id})`;
}

export function reservedCalls({ db }: Shop, { id }: Reservation): Read<{ place: number }[]> {
  return db.select({ place: calls.place }).from(calls).where(eq(calls.reservation, id));
}

export function callFailedWrite(
  { db, now }: Shop,
  { id }: Reservation,
  place: number,
  retryAfterMs = 0,
): Write {
  const restUntil = now() + Math.min(Math.max(restMs, retryAfterMs), longestRestMs);
  return db
    .update(calls)
    .set({ restUntil })
    .where(and(eq(calls.reservation, id), eq(calls.place, place)));
}

/** Deletes the calls that no longer count or rest a supplier, which keeps the table too small to need an index. */
export function pruneCallsWrite({ db, now }: Shop): Write {
  return db
    .delete(calls)
    .where(and(lte(calls.createdAt, now() - minuteMs), sql`coalesce(${calls.restUntil}, 0) <= ${now()}`));
}
