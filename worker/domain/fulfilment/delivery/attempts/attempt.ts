import { desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import {
  type BuyAnswer,
  type LookUpAnswer,
  type RateFacts,
  type ReplyFacts,
  type SupplierName,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import {
  among,
  commit,
  type Database,
  deleteOldest,
  insertRows,
  type Read,
  read,
  type Shop,
  type Write,
} from "#domain/kernel";
import { defineJob, type JobType } from "#domain/kernel/outbox";
import { type Order, orders, ordersWhere } from "#domain/selling/orders";
import { dayMs } from "#values/dates";
import type { Outage } from "../health/outages";
import { attemptReplies, attempts, supplierOutages } from "../tables";
import { recount, recountFoundWrites } from "../totals/count-attempts";

export type AttemptState =
  /** Every attempt starts as unknown, which stays true if the runner dies in mid-call. */
  | "unknown"
  | "accepted"
  | "delivered"
  | "refused"
  | "failed"
  /** The supplier was out of funds, rate-limited the call or found the number busy. The order is sent again automatically. */
  | "put_off"
  /** An admin confirmed that the supplier did not buy it. */
  | "not_bought"
  /** Reported failed after it was reported delivered. */
  | "reversed";

export type Attempt = typeof attempts.$inferSelect;

export interface SupplierReport extends ReplyFacts, RateFacts {
  source: "send" | "resend" | "look_up" | "webhook" | "admin";
  outcome: BuyAnswer["outcome"] | LookUpAnswer["outcome"] | "not_bought";
}

/** An attempt and its order, read together. */
export interface AttemptContext {
  attempt: Attempt;
  order: Order;
  lastReport: SupplierReport | undefined;
  /** Another attempt for the same order that its supplier may still deliver. */
  otherOutstanding: Attempt | undefined;
}

/** The same, with the outages that the attempt's supplier has had. */
export type ContextWithOutages = AttemptContext & { outages: Outage[] };

export const followAttemptJob = defineAttemptJob("follow_attempt");
export const lookUpOnceJob = defineAttemptJob("look_up_once");

/** Matches unknown attempts. The text matches the partial index `attempts_unknown`, so SQLite uses it. */
export const isUnknown: SQL = sql`${attempts.state} = 'unknown'`;

/** Twice as long as the shop waits for a reply. Until then the supplier may not have seen the call. */
export const inFlightMs = 30_000;

export function isInFlight(attempt: Attempt, now: number): boolean {
  return attempt.state === "unknown" && now < attempt.sentAt + inFlightMs;
}

/** Whether the supplier may still deliver this attempt. */
export function isOutstanding({ state }: Pick<Attempt, "state">): boolean {
  return state === "unknown" || state === "accepted";
}

/** Whether the shop had stopped expecting this attempt, on its supplier's word or an admin's. */
export function isWrittenOff({ state }: Pick<Attempt, "state">): boolean {
  return state === "refused" || state === "put_off" || state === "not_bought";
}

export function holdsOrder({ attempt, order }: Pick<AttemptContext, "attempt" | "order">): boolean {
  return order.holderKind === "supplier" && order.holderId === attempt.reference;
}

export async function readAttemptContext(
  { db }: Shop,
  reference: string,
): Promise<ContextWithOutages | undefined> {
  const named = eq(attempts.reference, reference);
  const itsOrder = db.select({ reference: attempts.orderReference }).from(attempts).where(named);
  const found = await read(db, {
    attempts: db.select().from(attempts).where(inArray(attempts.orderReference, itsOrder)),
    orders: ordersWhere(db, inArray(orders.reference, itsOrder)),
    outages: db
      .select()
      .from(supplierOutages)
      .where(
        eq(supplierOutages.supplier, db.select({ name: attempts.supplier }).from(attempts).where(named)),
      ),
    replies: db
      .select()
      .from(attemptReplies)
      .where(eq(attemptReplies.attemptReference, reference))
      .orderBy(desc(attemptReplies.number))
      .limit(1),
  });
  const [[order], [lastReport]] = [found.orders, found.replies];
  const attempt = found.attempts.find((one) => one.reference === reference);
  return (
    attempt &&
    order && {
      attempt,
      order,
      lastReport,
      outages: found.outages,
      otherOutstanding: otherOutstandingAmong(found.attempts, attempt),
    }
  );
}

export function otherOutstandingAmong(
  tried: readonly Attempt[],
  { reference }: Attempt,
): Attempt | undefined {
  return tried.find((one) => one.reference !== reference && isOutstanding(one));
}

export function attemptReference(order: Order, number: number): string {
  return `${order.reference}-${number}`;
}

/** The row for the order's next attempt, before any reply. `tried` must be newest first. */
export function nextAttempt(shop: Shop, order: Order, supplier: SupplierName, tried: Attempt[]): Attempt {
  const number = (tried.find(({ orderReference }) => orderReference === order.reference)?.number ?? 0) + 1;
  return {
    reference: attemptReference(order, number),
    orderReference: order.reference,
    number,
    supplier,
    state: "unknown",
    sends: 1,
    excusedSends: 0,
    sentAt: shop.now(),
    lastReplyNumber: 0,
    longWaitEvent: null,
    supplierReference: null,
    chargePesewas: null,
    countedAs: null,
    keyId: supplierPort.keyOf(shop, supplier)?.id ?? null,
    isUnseen: false,
    sendResult: null,
    isResendBarred: false,
    createdAt: shop.now(),
  };
}

/** The attempts of the orders that match, newest first. */
export function attemptsWhere(db: Database, whereOrder: SQL | undefined): Read<Attempt[]> {
  const chosen = db.select({ reference: orders.reference }).from(orders).where(whereOrder);
  return db
    .select()
    .from(attempts)
    .where(inArray(attempts.orderReference, chosen))
    .orderBy(desc(attempts.number));
}

/**
 * Stores a report and changes its attempt. Optimistic lock: the reply's unique number fails the
 * transaction if the attempt has changed since it was read.
 */
export function attemptWrites(
  shop: Shop,
  attempt: Attempt,
  report: SupplierReport,
  change: Partial<
    Pick<
      Attempt,
      "state" | "sends" | "excusedSends" | "sentAt" | "sendResult" | "isResendBarred" | "isUnseen"
    >
  >,
): Write[] {
  const { db, now } = shop;
  const { reference, lastReplyNumber } = attempt;
  const number = lastReplyNumber + 1;
  const { totalsWrite, countedAs } = recount(shop, attempt, report, change.state ?? attempt.state);
  const { source, outcome, supplierReference, chargePesewas } = report;
  const reply = report.reply.slice(0, 1000);
  return [
    db
      .insert(attemptReplies)
      .values({ source, outcome, reply, attemptReference: reference, number, createdAt: now() }),
    totalsWrite,
    db
      .update(attempts)
      .set({ ...change, countedAs, supplierReference, chargePesewas, lastReplyNumber: number })
      .where(eq(attempts.reference, reference)),
  ];
}

/** As `attemptWrites`, with the same lock, for many attempts that one report ends. */
export function endAttemptsWrites(
  shop: Shop,
  ended: readonly Attempt[],
  { source, outcome, reply }: SupplierReport,
  state: AttemptState,
): Write[] {
  const { db, now } = shop;
  const replies = ended.map(({ reference, lastReplyNumber }) => ({
    source,
    outcome,
    reply,
    attemptReference: reference,
    number: lastReplyNumber + 1,
    createdAt: now(),
  }));
  const references = ended.map(({ reference }) => reference);
  return [
    ...insertRows(attemptReplies, replies),
    ...recountFoundWrites(shop, references, state),
    db
      .update(attempts)
      .set({ state, lastReplyNumber: sql`${attempts.lastReplyNumber} + 1` })
      .where(among(attempts.reference, references)),
  ];
}

/** Six times as long as an attempt is followed, which leaves time for any dispute with its supplier. */
export const repliesKeptMs = 180 * dayMs;

/** The attempt itself stays, with its supplier, reference and outcome. */
export async function pruneReplies({ db, now }: Shop): Promise<void> {
  await commit(db, [deleteOldest(attemptReplies, now() - repliesKeptMs)]);
}

function defineAttemptJob(kind: string): JobType<{ supplier: SupplierName; reference: string }> {
  return defineJob(kind, {
    lane: ({ supplier }) => supplier,
    encode: ({ reference }) => ({ subject: reference }),
    decode: ({ lane, subject }) => ({ supplier: lane, reference: subject }),
  });
}
