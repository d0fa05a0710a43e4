import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { among, insertRows, type Read, type Shop, type Write } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { dayMs, minuteMs } from "#values/dates";
import { checkedNumbers } from "./tables";

/** A new number may be listed at any moment, and a listed one is not known to drop off. */
const trustedMs = { unlisted: 10 * minuteMs, listed: 7 * dayMs };
/** A number that got no answer is not asked about again before this. */
const askAgainMs = minuteMs;
/** Work may go on for this long after a response, so a call that is still awaited then has died with its request. */
const longestAwaitedMs = 30_000;
/** Longer than an order waits for its number, since its receipt reads the answer. */
const keptMs = 14 * dayMs;
/** How many of a number's latest orders are searched for a delivery, so that a regular's history is not read. */
const ordersSearched = 10;

export interface Answer {
  supplier: SupplierName;
  receiver: string;
  /** Null if the supplier was asked a moment ago and has not said. */
  isListed: boolean | null;
  /** It has not said, and may yet. */
  isAwaited: boolean;
}

/** What is known of these numbers at these suppliers. A pair with no row is one to ask about. */
export function knownAnswers(
  { db, now }: Shop,
  suppliers: readonly SupplierName[],
  receivers: readonly string[],
): Read<Answer[]> {
  const at = now();
  const pairs = sql`(
    select seller.value as supplier, phone.value as receiver, checked.asked_at, checked.is_awaited, case
      when checked.is_listed and checked.answered_at > ${at - trustedMs.listed} then 1
      when ${hasDelivered(sql`seller.value`, sql`phone.value`)} then 1
      when not checked.is_listed and checked.answered_at > ${at - trustedMs.unlisted} then 0 end as is_listed
    from json_each(${JSON.stringify(suppliers)}) seller cross join json_each(${JSON.stringify(receivers)}) phone
    left join ${checkedNumbers} checked on checked.receiver = phone.value and checked.supplier = seller.value)`;
  return db
    .select({
      supplier: sql<SupplierName>`supplier`,
      receiver: sql<string>`receiver`,
      isListed: sql`is_listed`.mapWith(Boolean),
      isAwaited: sql`is_listed is null and is_awaited and asked_at > ${at - longestAwaitedMs}`.mapWith(
        Boolean,
      ),
    })
    .from(pairs)
    .where(sql`is_listed is not null or asked_at > ${at - askAgainMs}`);
}

/** Whether that supplier has delivered an MTN bundle to the number, which shows that it is listed there. */
export function hasDelivered(supplier: SQLWrapper, receiver: SQLWrapper): SQL {
  return sql`exists (select 1 from (
      select network, status, supplier, is_refunded, is_redelivering from ${orders} past
      where past.receiver = ${receiver} order by past.created_at desc limit ${ordersSearched}) latest
    where latest.supplier = ${supplier} and latest.network = 'MTN' and latest.status = 'completed'
      and not latest.is_refunded and not latest.is_redelivering)`;
}

/** Notes that the numbers which fit in that many calls are being asked about. An earlier answer stays. */
export function askedWrite(
  { now }: Shop,
  supplier: SupplierName,
  receivers: readonly string[],
  calls: SQL<number>,
  numbersPerCall: number,
): Write {
  return sql`insert into ${checkedNumbers} (receiver, supplier, asked_at, is_awaited)
    select value, ${supplier}, ${now()}, true from json_each(${JSON.stringify(receivers)})
    where key < ${calls} * ${numbersPerCall}
    on conflict do update set asked_at = excluded.asked_at, is_awaited = true`;
}

export function answerWrites({ now }: Shop, answers: readonly Answer[]): Write[] {
  return insertRows(
    checkedNumbers,
    answers.map((answer) => ({ ...answer, askedAt: now(), answeredAt: now() })),
    "on conflict do update set is_listed = excluded.is_listed, answered_at = excluded.answered_at, is_awaited = false",
  );
}

export function unansweredWrite({ db }: Shop, supplier: SupplierName, receivers: readonly string[]): Write {
  return db
    .update(checkedNumbers)
    .set({ isAwaited: false })
    .where(and(among(checkedNumbers.receiver, receivers), eq(checkedNumbers.supplier, supplier)));
}

export function pruneAnswersWrite({ now }: Shop): Write {
  return sql`delete from ${checkedNumbers} where rowid in (
    select rowid from ${checkedNumbers} where asked_at < ${now() - keptMs} limit 2000)`;
}
