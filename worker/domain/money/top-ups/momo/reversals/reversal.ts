// In this folder's SQL, "reversal" is a row of `momo_reversals`, and "payment" a message of money in.

import { and, desc, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database, Read, Shop } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { type Refusal, refuse } from "#values/result";
import { topUps } from "../../tables";
import type { MessageRow } from "../message";
import type { MomoAccount } from "../port";
import { momoMessages, momoReversalOutcomes, momoReversals } from "../tables";

export type ReversalOutcome = typeof momoReversalOutcomes.$inferSelect;
export type Reversal = typeof momoReversals.$inferSelect & { settled: ReversalOutcome | null };

/** A reversal that keeps a payment from being credited automatically. */
export interface ReversalHold {
  /** The reversal names the payment's transaction id, and does not merely match its amount. */
  isById: boolean;
  outcome: ReversalOutcome["outcome"] | null;
}

/** The longest time from a payment to its reversal, or between two messages: twice MTN's stated 15 days. */
export const reversalWindowMs = 30 * dayMs;
/** Kept low, because each is one more balance that a forger's guess could hit. */
const maxUnreflected = 3;

export const reversal = alias(momoReversals, "reversal");
export const payment = alias(momoMessages, "payment");
const outcomes = momoReversalOutcomes;

export const noSuchReversal: Refusal = refuse("not_found", "There is no such reversal.");
export const beingReversed: Refusal = refuse(
  "wrong_status",
  "The network has withheld or reversed this payment, so it cannot be credited. If that is untrue, dismiss the reversal under MoMo texts.",
);

/** Whether the shop knows a payment by this transaction id. A reversal's text may give an id of its own. */
export function isKnownKey(key: SQL): SQL {
  return sql`(exists (select 1 from spent_payments where key = ${key}) or exists (
    select 1 from momo_messages known where known.payment_key = ${key} and +known.kind = 'received' and +known.account is not null))`;
}

/**
 * Matches a payment that a reversal may be about: it has the reversal's transaction id or, if that id is
 * unknown, it came earlier with the same amount and no different payer.
 */
export const mayBeReversed: SQL = sql`(+payment.kind = 'received' and +payment.account = reversal.account and (
  payment.payment_key = reversal.payment_key or (
    payment.created_at > reversal.sent_at - ${reversalWindowMs}
    and (payment.sent_at, payment.id) < (reversal.sent_at, reversal.id)
    and payment.amount_pesewas = reversal.amount_pesewas
    and coalesce(payment.payer_phone = reversal.payer_phone, true)
    and not ${isKnownKey(sql`reversal.payment_key`)})))`;

/** Newest first. */
export function reversalsWhere(db: Database, where: SQL | undefined, limit = -1): Read<Reversal[]> {
  return db
    .select({ ...getTableColumns(reversal), settled: outcomes })
    .from(reversal)
    .leftJoin(outcomes, eq(outcomes.reversalId, reversal.id))
    .where(where)
    .orderBy(desc(reversal.id))
    .limit(limit);
}

export const isOpenReversal: SQL = isNull(outcomes.outcome);

/**
 * The reversals that block these payments. A hold by amount ends when an admin settles the reversal against
 * another payment. Dismissing a reversal ends no hold.
 */
export function reversalsHolding(db: Database, whichPayments: SQL): Read<ReversalHold[]> {
  const isById = sql`coalesce(payment.payment_key = reversal.payment_key, false)`;
  return db
    .select({ isById: isById.mapWith(Boolean).as("is_by_id"), outcome: outcomes.outcome })
    .from(payment)
    .crossJoin(reversal)
    .leftJoin(outcomes, eq(outcomes.reversalId, reversal.id))
    .where(
      and(
        whichPayments,
        sql`reversal.sent_at > payment.sent_at - ${reversalWindowMs}`,
        mayBeReversed,
        sql`(${isById} or coalesce(${outcomes.outcome}, 'dismissed') = 'dismissed')`,
      ),
    );
}

export function reversalsNaming(db: Database, paymentKey: SQL): Read<ReversalHold[]> {
  return db
    .select({ isById: sql`true`.mapWith(Boolean).as("is_by_id"), outcome: outcomes.outcome })
    .from(reversal)
    .leftJoin(outcomes, eq(outcomes.reversalId, reversal.id))
    .where(eq(reversal.paymentKey, paymentKey));
}

/** Not even an admin can credit such a payment, without first dismissing the reversal. */
export function forbidsCredit({ isById, outcome }: ReversalHold): boolean {
  return isById && outcome !== "dismissed";
}

/** The latest message of each reversal that the chain does not reflect yet, though it has the payment. */
export function unreflectedReversals({ db, now }: Shop, account: MomoAccount): Read<MessageRow[]> {
  const ids = sql`select (select max(id) from momo_messages where reversal_id = reversal.id and balance_pesewas is null)
    from momo_reversals reversal where reversal.account = ${account} and reversal.sent_at > ${now() - reversalWindowMs}
    and not exists (select 1 from momo_messages text join momo_links on message_id = text.id where text.reversal_id = reversal.id)
    and exists (select 1 from momo_messages payment where ${mayBeReversed}
      and +payment.trust in ('trusted', 'after_fork') and payment.amount_pesewas = reversal.amount_pesewas)
    order by reversal.sent_at desc limit ${maxUnreflected}`;
  return db.select().from(momoMessages).where(sql`${momoMessages.id} in (${ids})`);
}

/** For a query of `topUps`: how many pesewas of one the network has reversed. */
export const reversedOfTopUp = sql<number>`coalesce((select taken_back_pesewas + lost_pesewas + owed_pesewas from ${momoReversalOutcomes}
    where top_up_reference = ${topUps}.reference), 0)`;
