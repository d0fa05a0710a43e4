import { and, desc, eq, gte, isNotNull, isNull, ne, not, or, type SQL, sql } from "drizzle-orm";
import { among, type Database, type Read, type RowsOf } from "#domain/kernel";
import { hasIncident } from "#domain/kernel/incidents";
import { users } from "#domain/people/accounts";
import { dayMs, dayOf } from "#values/dates";
import { spentPayments, topUpCodes, topUpOutcomes, topUps } from "../tables";
import { messagesWhere, type Payment } from "./message";
import { reversalsHolding } from "./reversals/reversal";
import { momoSettings } from "./settings";
import { momoCodes, momoDays, momoMessages, momoOutcomes } from "./tables";

/** The longest time that is assumed between a manual approval and the message about its payment. */
export const approvalWindowMs = 3 * dayMs;

/** The fields of a payment that never change, and the day on which it is being matched. */
export type MatchInput = Pick<Payment, "id" | "codes" | "paymentKey" | "amountPesewas" | "createdAt"> & {
  day: string;
};
export type MatchFacts = RowsOf<ReturnType<typeof matchFactReads>>;

export interface ApprovedTopUp {
  reference: string;
  userId: string;
  amountPesewas: number;
  approvedAt: number;
  /** The message that is bound to it. */
  messageId: number | null;
}

export function matchInputOf(
  { id, codes, paymentKey, amountPesewas, createdAt }: Payment,
  now: number,
): MatchInput {
  return { id, codes, paymentKey, amountPesewas, createdAt, day: dayOf(now) };
}

/** The queries for everything that decides whose payment this is, to be read in one round trip. */
export function matchFactReads(
  db: Database,
  { id, codes, paymentKey, amountPesewas, createdAt, day }: MatchInput,
) {
  const spentOn = sql`(select top_up_reference from ${spentPayments} where key = ${paymentKey})`;
  const isRecent = gte(topUpOutcomes.createdAt, createdAt - approvalWindowMs);
  const isUnproven = or(isNull(momoMessages.id), ne(momoMessages.trust, "trusted"));
  // An approval spends its message's id before it is bound to it, and must not match another meanwhile.
  const isForAnotherMessage = sql`exists (select 1 from ${momoCodes} carried
    join ${momoMessages} text on text.id = carried.message_id join ${spentPayments} spent on spent.key = text.payment_key
    where carried.code = ${topUps.reference} and spent.top_up_reference = carried.code and text.trust = 'trusted')`;
  return {
    message: messagesWhere(db, eq(momoMessages.id, id)),
    codes: db
      .select({
        code: topUpCodes.code,
        userId: users.id,
        userStatus: users.status,
        status: topUps.status,
        paymentKey: topUps.paymentKey,
      })
      .from(topUpCodes)
      .innerJoin(users, eq(users.id, topUpCodes.userId))
      .leftJoin(topUps, eq(topUps.reference, topUpCodes.code))
      .where(among(topUpCodes.code, codes)),
    claims: db
      .select({
        reference: topUps.reference,
        userId: users.id,
        userStatus: users.status,
        amountPesewas: topUps.amountPesewas,
        staffViewsPayments: users.mayViewPayments,
      })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .where(and(sql`${topUps.paymentKey} = ${paymentKey}`, sql`+${topUps.status} = 'pending'`))
      .orderBy(topUps.id),
    spentOn: approvalsWhere(db, eq(topUps.reference, spentOn)),
    unprovenWithCode: approvalsWhere(
      db,
      and(among(topUps.reference, codes), isUnproven, not(isForAnotherMessage)),
    ),
    unprovenForAmount: approvalsWhere(db, and(isRecent, eq(topUps.amountPesewas, amountPesewas), isUnproven)),
    // Also matched by transaction id, so that a reworded copy of the message needs an admin too.
    manual: db
      .select({ reason: momoMessages.manualReason })
      .from(momoMessages)
      .where(
        and(
          or(eq(momoMessages.id, id), sql`${momoMessages.paymentKey} = ${paymentKey}`),
          isNotNull(momoMessages.manualReason),
        ),
      ),
    reversals: reversalsHolding(db, sql`payment.id = ${id}`),
    restored: db
      .select({ reference: topUps.reference })
      .from(topUps)
      .where(sql`${topUps.reference} in (select value from json_each(${JSON.stringify(codes)})
        union all select reference from ${topUps} where payment_key = ${paymentKey})
        and ${hasIncident("restored_top_up", topUps.reference)}`),
    settings: momoSettings.query(db),
    today: db.select().from(momoDays).where(eq(momoDays.day, day)),
  };
}

/** Approved top-ups, newest first. */
export function approvalsWhere(db: Database, where: SQL | undefined): Read<ApprovedTopUp[]> {
  return db
    .select({
      reference: topUps.reference,
      userId: topUps.userId,
      amountPesewas: topUps.amountPesewas,
      approvedAt: topUpOutcomes.createdAt,
      messageId: momoOutcomes.messageId,
    })
    .from(topUpOutcomes)
    .innerJoin(topUps, eq(topUps.reference, topUpOutcomes.topUpReference))
    .leftJoin(momoOutcomes, eq(momoOutcomes.topUpReference, topUps.reference))
    .leftJoin(momoMessages, eq(momoMessages.id, momoOutcomes.messageId))
    .where(and(eq(topUpOutcomes.status, "approved"), where))
    .orderBy(desc(topUpOutcomes.createdAt))
    .limit(200);
}
