import { and, desc, eq, gt, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { commitMany, type Read, type RowsOf, read } from "#domain/kernel/database/transaction";
import type { Database } from "#domain/kernel/shop";
import { spentPayments, topUpOutcomes, topUps } from "#domain/money/top-ups/tables";
import { type ReversalSplit, splitReversal } from "#domain/money/wallet/reversal";
import { users } from "#domain/people/accounts/tables";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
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

/** What ties a payment to a reversal, the strongest first. */
const ties = ["id", "phone", "amount", "none"] as const;

/** A payment that a reversal may be of. */
export type Candidate = {
  /** What `settleReversal` is given to choose it. */
  key: string;
  tie: (typeof ties)[number];
  amountPesewas: number;
  createdAt: number;
} & (
  | ({ isCredited: true; userId: string; username: string; userPhone: string } & ReversalSplit)
  | { isCredited: false; messageId: number; paymentKey: string | null; payerName: string | null }
);

/** A reversal with all that an admin needs to settle it, the same at every door. */
export interface ReversalFile extends Reversal {
  texts: { id: number; text: string }[];
  /** The likeliest first. Empty once it is settled. */
  candidates: Candidate[];
  /** What argues against taking the money back. */
  warnings: string[];
}

/** As many as a phone can show. */
const maxCandidates = 5;
const maxTexts = 4;

export async function readReversalFiles(
  db: Database,
  where: SQL | undefined,
  limit?: number,
): Promise<ReversalFile[]> {
  const { found } = await read(db, { found: reversalsWhere(db, where, limit) });
  return filesOf(db, found);
}

export async function filesOf(db: Database, found: Reversal[]): Promise<ReversalFile[]> {
  const facts = await commitMany(
    db,
    [],
    found.map((one) => factsFor(db, one)),
  );
  return found.map((one, place) => toFile(one, facts[place] as Facts));
}

type Facts = RowsOf<ReturnType<typeof factsFor>>;

function factsFor(db: Database, of: Reversal) {
  const itsPayments = sql`(select payment.id from momo_reversals reversal cross join momo_messages payment
    where reversal.id = ${of.id} and ${mayBeReversed})`;
  const since = of.sentAt - reversalWindowMs;
  const likely = sql`select top_up_reference from ${spentPayments} where key = ${of.paymentKey}
    union select top_up_reference from ${momoOutcomes} where message_id in ${itsPayments}
    union select reference from ${topUpOutcomes} approval cross join ${topUps} request on reference = approval.top_up_reference
      where approval.created_at > ${since} and request.created_at <= ${of.sentAt} and request.amount_pesewas = ${of.amountPesewas}
      and not exists (select 1 from ${momoOutcomes} where top_up_reference = reference)
      and not ${isKnownKey(sql`${of.paymentKey}`)}`;
  return {
    texts: db
      .select({ id: momoMessages.id, text: momoMessages.text, trust: momoMessages.trust })
      .from(momoMessages)
      .where(eq(momoMessages.reversalId, of.id))
      .orderBy(desc(momoMessages.id))
      .limit(maxTexts),
    credited: reversibleTopUps(db, of, sql`${topUps.reference} in (${likely})`),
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
        ne(reversal.id, of.id),
        gt(reversal.sentAt, since),
        eq(reversal.amountPesewas, of.amountPesewas),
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
  tie: Candidate["tie"];
}

/** Approved top-ups that have not been taken back, the likeliest for this reversal first. */
export function reversibleTopUps(db: Database, of: Reversal, which: SQL): Read<ReversibleTopUp[]> {
  const spentKeys = sql`from ${spentPayments} where key = ${of.paymentKey} and top_up_reference = ${topUps.reference}`;
  const tie = sql<Candidate["tie"]>`case when exists (select 1 ${spentKeys}) then 'id'
    when ${topUps.amountPesewas} != ${of.amountPesewas} then 'none'
    when ${of.payerPhone} in (${payment.payerPhone}, ${users.phone}) then 'phone' else 'amount' end`;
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
      tie: tie.as("tie"),
    })
    .from(topUps)
    .innerJoin(users, eq(users.id, topUps.userId))
    .leftJoin(momoOutcomes, eq(momoOutcomes.topUpReference, topUps.reference))
    .leftJoin(payment, eq(payment.id, momoOutcomes.messageId))
    .where(
      sql`${which} and +${topUps.status} = 'approved'
      and not exists (select 1 from ${momoReversalOutcomes} where top_up_reference = ${topUps.reference})`,
    )
    .orderBy(sql`tie = 'id' desc, tie = 'phone' desc`, desc(topUps.id))
    .limit(maxCandidates);
}

/** No more is taken back than was credited, or than the network reversed. */
export function creditedCandidate(of: Reversal, { balancePesewas, ...topUp }: ReversibleTopUp): Candidate {
  const split = splitReversal(Math.min(of.amountPesewas, topUp.amountPesewas), balancePesewas);
  return { ...topUp, ...split, isCredited: true };
}

function toFile(of: Reversal, { texts, credited, uncredited, similar: [similar] }: Facts): ReversalFile {
  const waiting = uncredited.map(
    ({ id, paymentKey, payerPhone, payerName, amountPesewas, createdAt }): Candidate => {
      const byPhone = payerPhone !== null && payerPhone === of.payerPhone ? "phone" : "amount";
      const tie = paymentKey !== null && paymentKey === of.paymentKey ? "id" : byPhone;
      return {
        key: `text${id}`,
        tie,
        amountPesewas: amountPesewas ?? 0,
        createdAt,
        isCredited: false,
        messageId: id,
        paymentKey,
        payerName,
      };
    },
  );
  const candidates = [...credited.map((topUp) => creditedCandidate(of, topUp)), ...waiting]
    .toSorted((a, b) => ties.indexOf(a.tie) - ties.indexOf(b.tie))
    .slice(0, of.settled ? 0 : maxCandidates);
  const warnings = [
    candidates.length > 1 &&
      candidates[0]?.tie !== "id" &&
      "Several payments fit it, so any choice is only a guess.",
    similar?.settled &&
      `${formatCedis(similar.amountPesewas)} was already taken back from top-up ${similar.settled.topUpReference} on ${formatDateTime(similar.settled.createdAt)}. This may be the same reversal.`,
    of.stage === "withheld" &&
      "The network may still release it. You would then credit the wallet again yourself.",
    !texts.some(({ trust }) => trust === "trusted") &&
      "Anyone can send a text like this, and no balance has confirmed it yet. Check the account's own statement.",
  ].filter((warning) => typeof warning === "string");
  return { ...of, texts: texts.toReversed().map(({ id, text }) => ({ id, text })), candidates, warnings };
}
