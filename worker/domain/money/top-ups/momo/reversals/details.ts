import { and, desc, eq, gt, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { commitMany, type Database, type Read, type RowsOf } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { type Candidate, matchStrengths, splitReversal } from "#values/reversals";
import { spentPayments, topUpOutcomes, topUps } from "../../tables";
import { momoMessages, momoOutcomes, momoReversalOutcomes } from "../tables";
import {
  isKnownKey,
  mayBeReversed,
  payment,
  type Reversal,
  reversal,
  reversalsWhere,
  reversalWindowMs,
} from "./reversal";

/** A reversal with everything that an admin needs to settle it. */
export interface ReversalDetails extends Reversal {
  texts: { id: number; text: string }[];
  /** The likeliest first. Empty once it is settled. */
  candidates: Candidate[];
  /** Reasons not to take the money back. */
  warnings: string[];
}

/** As many as a phone can show. */
const maxCandidates = 5;
const maxTexts = 4;

export async function readReversalDetails(
  db: Database,
  where: SQL | undefined,
  limit?: number,
): Promise<ReversalDetails[]> {
  return withDetails(db, await reversalsWhere(db, where, limit));
}

export async function withDetails(db: Database, found: Reversal[]): Promise<ReversalDetails[]> {
  const facts = await commitMany(
    db,
    [],
    found.map((one) => factsFor(db, one)),
  );
  return found.map((one, place) => toDetails(one, facts[place] as Facts));
}

type Facts = RowsOf<ReturnType<typeof factsFor>>;

function factsFor(db: Database, target: Reversal) {
  const itsPayments = sql`(select payment.id from momo_reversals reversal cross join momo_messages payment
    where reversal.id = ${target.id} and ${mayBeReversed})`;
  const since = target.sentAt - reversalWindowMs;
  const likely = sql`select top_up_reference from ${spentPayments} where key = ${target.paymentKey}
    union select top_up_reference from ${momoOutcomes} where message_id in ${itsPayments}
    union select reference from ${topUpOutcomes} approval cross join ${topUps} request on reference = approval.top_up_reference
      where approval.created_at > ${since} and request.created_at <= ${target.sentAt} and request.amount_pesewas = ${target.amountPesewas}
      and not exists (select 1 from ${momoOutcomes} where top_up_reference = reference)
      and not ${isKnownKey(sql`${target.paymentKey}`)}`;
  return {
    texts: db
      .select({ id: momoMessages.id, text: momoMessages.text, trust: momoMessages.trust })
      .from(momoMessages)
      .where(eq(momoMessages.reversalId, target.id))
      .orderBy(desc(momoMessages.id))
      .limit(maxTexts),
    credited: reversibleTopUps(db, target, sql`${topUps.reference} in (${likely})`),
    uncredited: db
      .select()
      .from(payment)
      .where(
        sql`payment.id in ${itsPayments} and payment.trust != 'ignored'
        and not exists (select 1 from ${momoOutcomes} where message_id = payment.id)
        and not exists (select 1 from ${spentPayments} where key = payment.payment_key)`,
      )
      .orderBy(desc(payment.id))
      .limit(maxCandidates),
    similar: reversalsWhere(
      db,
      and(
        ne(reversal.id, target.id),
        gt(reversal.sentAt, since),
        eq(reversal.amountPesewas, target.amountPesewas),
        isNotNull(momoReversalOutcomes.topUpReference),
      ),
      1,
    ),
  };
}

export interface ReversibleTopUp {
  key: string;
  amountPesewas: number;
  createdAt: number;
  paymentKey: string | null;
  userId: string;
  username: string;
  userPhone: string;
  balancePesewas: number;
  matchedBy: Candidate["matchedBy"];
}

/** Approved top-ups that have not been taken back, the likeliest for this reversal first. */
export function reversibleTopUps(db: Database, target: Reversal, which: SQL): Read<ReversibleTopUp[]> {
  const spentKeys = sql`from ${spentPayments} where key = ${target.paymentKey} and top_up_reference = ${topUps.reference}`;
  const matchedBy = sql<Candidate["matchedBy"]>`case when exists (select 1 ${spentKeys}) then 'id'
    when ${topUps.amountPesewas} != ${target.amountPesewas} then 'none'
    when ${target.payerPhone} in (${payment.payerPhone}, ${users.phone}) then 'phone' else 'amount' end`;
  return db
    .select({
      key: topUps.reference,
      amountPesewas: topUps.amountPesewas,
      createdAt: topUps.createdAt,
      paymentKey: sql<string | null>`coalesce(${payment.paymentKey}, ${topUps.paymentKey})`.as("its_key"),
      userId: users.id,
      username: users.username,
      userPhone: users.phone,
      balancePesewas: users.balancePesewas,
      matchedBy: matchedBy.as("matched_by"),
    })
    .from(topUps)
    .innerJoin(users, eq(users.id, topUps.userId))
    .leftJoin(momoOutcomes, eq(momoOutcomes.topUpReference, topUps.reference))
    .leftJoin(payment, eq(payment.id, momoOutcomes.messageId))
    .where(
      sql`${which} and +${topUps.status} = 'approved'
      and not exists (select 1 from ${momoReversalOutcomes} where top_up_reference = ${topUps.reference})`,
    )
    .orderBy(sql`matched_by = 'id' desc, matched_by = 'phone' desc`, desc(topUps.id))
    .limit(maxCandidates);
}

/** No more is taken back than was credited, or than the network reversed. */
export function creditedCandidate(
  target: Reversal,
  { balancePesewas, ...topUp }: ReversibleTopUp,
): Candidate {
  const split = splitReversal(Math.min(target.amountPesewas, topUp.amountPesewas), balancePesewas);
  return { ...topUp, ...split, isCredited: true };
}

function toDetails(
  target: Reversal,
  { texts, credited, uncredited, similar: [similar] }: Facts,
): ReversalDetails {
  const waiting = uncredited.map(
    ({ id, paymentKey, payerPhone, payerName, amountPesewas, createdAt }): Candidate => {
      const byPhone = payerPhone !== null && payerPhone === target.payerPhone ? "phone" : "amount";
      const matchedBy = paymentKey !== null && paymentKey === target.paymentKey ? "id" : byPhone;
      return {
        key: `text${id}`,
        matchedBy,
        amountPesewas: amountPesewas ?? 0,
        createdAt,
        isCredited: false,
        messageId: id,
        paymentKey,
        payerName,
      };
    },
  );
  const candidates = [...credited.map((topUp) => creditedCandidate(target, topUp)), ...waiting]
    .toSorted((a, b) => matchStrengths.indexOf(a.matchedBy) - matchStrengths.indexOf(b.matchedBy))
    .slice(0, target.settled ? 0 : maxCandidates);
  const warnings = [
    candidates.length > 1 &&
      candidates[0]?.matchedBy !== "id" &&
      "Several payments fit it, so any choice is only a guess.",
    similar?.settled &&
      `${formatCedis(similar.amountPesewas)} was already taken back from top-up ${similar.settled.topUpReference} on ${formatDateTime(similar.settled.createdAt)}. This may be the same reversal.`,
    target.stage === "withheld" &&
      "The network may still release it. You would then credit the wallet again yourself.",
    !texts.some(({ trust }) => trust === "trusted") &&
      "Anyone can send a text like this, and no balance has confirmed it yet. Check the account's own statement.",
  ].filter((warning) => typeof warning === "string");
  return { ...target, texts: texts.toReversed().map(({ id, text }) => ({ id, text })), candidates, warnings };
}
