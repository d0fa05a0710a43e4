// Anyone can type any number, so prompts are capped before the gateway is called. Only unpaid ones count:
// someone who buys ten bundles for their family never meets a cap.
import { and, desc, eq, gt, ne, type SQL, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { formatTime, hourMs, minuteMs } from "#values/dates";
import { isGuests } from "#values/guests";
import { type Refusal, refuse } from "#values/result";
import { plural } from "#values/text";
import { maxUnpaidInHour } from "../limits";
import { payments } from "../tables";
import type { Prompt } from "./prompt";

export const maxForNumberInHour = 8;
/** Fewer than the number's own cap, so that one stranger cannot use that up and lock its owner out. */
export const maxForNumberFromAddress = 6;
/**
 * A mobile network puts thousands behind one address, so this lapses in a minute. It is above the 200 calls that one
 * caller may have in flight, and under half of the 600 charges that Paystack takes in a minute.
 */
export const maxFromAddressInMinute = 240;

export interface Cap {
  /** Which unpaid payments it counts. */
  among: SQL | undefined;
  max: number;
  windowMs: number;
  cause: string;
}

export function capsOf(prompt: Pick<Prompt, "userId" | "payerPhone" | "addressHash">): Cap[] {
  const { userId, payerPhone, addressHash } = prompt;
  const toNumber = and(eq(payments.payerPhone, payerPhone), ne(payments.promptStep, "unsent"));
  const cause = "This number has had too many payment prompts that were not approved.";
  const caps: Cap[] = [{ among: toNumber, max: maxForNumberInHour, windowMs: hourMs, cause }];
  if (addressHash) {
    // The unary plus keeps SQLite on the number's index, since an address may have many prompts.
    const among = and(toNumber, sql`+${payments.addressHash} = ${addressHash}`);
    caps.push(
      { among, max: maxForNumberFromAddress, windowMs: hourMs, cause },
      {
        among: eq(payments.addressHash, addressHash),
        max: maxFromAddressInMinute,
        windowMs: minuteMs,
        cause: "Too many payments were started from your network just now.",
      },
    );
  }
  if (!isGuests(prompt)) {
    const cause = "You have started too many payments without finishing them.";
    caps.push({ among: eq(payments.userId, userId), max: maxUnpaidInHour, windowMs: hourMs, cause });
  }
  return caps;
}

/** A subquery: when the cap next has room, or null if it has room now. */
export function fullUntil(db: Database, { among, max, windowMs }: Cap, now: number): SQL<number | null> {
  const { status, createdAt } = payments;
  // The unary plus stops SQLite from using the index that holds everyone's open payments.
  const last = db
    .select({ createdAt })
    .from(payments)
    .where(and(among, sql`+${status} = 'open'`, gt(createdAt, now - windowMs)))
    .orderBy(desc(createdAt))
    .limit(1)
    .offset(max - 1);
  return sql`(${last} + ${windowMs})`;
}

/** One row, which has `fullUntil` of each cap. */
export function capsQuery(db: Database, caps: readonly Cap[], now: number): Read<{ until: string }[]> {
  const each = caps.map((cap) => fullUntil(db, cap, now));
  return db.select({ until: sql<string>`json_array(${sql.join(each, sql`, `)})` }).from(sql`(select 1)`);
}

/** The refusal of the cap that stays full the longest, if any is full. */
export function refuseOverCap(
  caps: readonly Cap[],
  [row]: { until: string }[],
  now: number,
): Refusal | undefined {
  const ends = (JSON.parse(row?.until ?? "[]") as (number | null)[]).map((end) => end ?? 0);
  const until = Math.max(...ends);
  const cap = caps[ends.indexOf(until)];
  if (!cap || until === 0) return undefined;
  const minutes = Math.ceil((until - now) / minuteMs);
  const when = `in ${plural(minutes, "minute")}, at ${formatTime(now + minutes * minuteMs)}`;
  return refuse("too_many_attempts", `${cap.cause} Try again ${when}.`);
}
