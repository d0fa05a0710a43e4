import { and, desc, eq, gte, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import { cleanReference } from "#domain/kernel/crypto/random";
import { read } from "#domain/kernel/database/transaction";
import type { Database, Shop } from "#domain/kernel/shop";
import { topUpPaidBy } from "#domain/money/top-ups/payment-key";
import { pendingOf } from "#domain/money/top-ups/pending";
import { spentPayments, topUpCodes, topUps } from "#domain/money/top-ups/tables";
import { noSuchTopUp, type TopUp, topUpByReference, topUpsWhere } from "#domain/money/top-ups/top-up";
import { isPaidIn, transfers } from "#domain/money/wallet/tables";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import { users } from "#domain/people/accounts/tables";
import type { User } from "#domain/people/accounts/user";
import { ok, type Result } from "#values/result";
import { approvalWindowMs } from "./evidence";
import { hasNoOutcome, isPayment, messageColumns, type Payment } from "./message";
import { type Hold, reversalsHolding, reversalsNaming } from "./reversals/reversal";
import { momoCodes, momoMessages, momoOutcomes } from "./tables";

export interface FoundText extends Payment {
  /** The top-up that it was credited as or matched to. */
  paid: Pick<TopUp, "reference" | "userId" | "username"> | null;
  /** Another user whose code it carries. */
  otherPayer: string | null;
  /** It carries a code of this user's that has no pending request of its own. */
  hasSpareCode: boolean;
}

/** What the shop has stored that bears on one top-up request. */
export interface TopUpFile {
  topUp: TopUp;
  /** Those with its code or its transaction id, or else the one that it repeats. */
  texts: FoundText[];
  /** Others of its amount that wait for review. */
  similarTexts: FoundText[];
  /** The top-up that its transaction id was credited as. */
  paidAs: TopUp | undefined;
  /** Other users' pending requests with its transaction id. */
  rivals: TopUp[];
  /** The user's other top-ups, pending or lately approved, of its amount or of one of its texts'. */
  similarTopUps: TopUp[];
  /** Likewise what an admin added to the wallet, and what came through Paystack. */
  similarCredits: { kind: string; amountPesewas: number; createdAt: number }[];
  /** The reversals that name its transaction id, or may be of one of its texts. */
  reversals: Hold[];
  /** Whether the user has other requests pending. */
  hasOthersPending: boolean;
}

/** As many of each kind as a phone's dialog can show. */
const maxSimilar = 5;
const maxTexts = 20;

/** Reads a request's file in one round trip. */
export async function readTopUpFile(
  { db, now }: Shop,
  admin: User,
  typed: string,
): Promise<Result<TopUpFile>> {
  if (!isAdmin(admin)) return adminsOnly;
  const reference = cleanReference(typed);
  const its = (column: string): SQL =>
    sql`(select ${sql.raw(column)} from ${topUps} where reference = ${reference})`;
  const [userId, key] = [its("user_id"), its("payment_key")];
  const since = sql`${its("created_at")} - ${approvalWindowMs}`;
  // Around the request, and lately.
  const paidIn = sql`select id from ${transfers} indexed by transfers_paid_in_by_user
    where ${isPaidIn} and user_id = ${userId}`;
  const nearbyTransfers = sql`(${paidIn} and created_at between ${since} and ${its("created_at")} + ${approvalWindowMs}
    union ${paidIn} and created_at >= ${now() - approvalWindowMs})`;
  const tiedIds = sql`(select message_id from ${momoCodes} where code = ${reference}
    union select id from ${momoMessages} where payment_key = ${key} and +kind = 'received')`;
  const amounts = sql`(select ${its("amount_pesewas")}
    union select amount_pesewas from ${momoMessages} where id in ${tiedIds})`;
  const isOther = ne(topUps.reference, reference);
  const isSimilar = and(isOther, sql`${topUps.amountPesewas} in ${amounts}`);
  const newest = { orderBy: [desc(topUps.createdAt)], limit: maxSimilar };

  const found = await read(db, {
    topUps: topUpByReference(db, reference),
    texts: textsWhere(db, userId, sql`${momoMessages.id} in ${tiedIds}`)
      .orderBy(desc(momoMessages.id))
      .limit(maxTexts),
    similarTexts: textsWhere(
      db,
      userId,
      and(
        isNotNull(momoMessages.reason),
        gte(momoMessages.createdAt, since),
        eq(momoMessages.amountPesewas, its("amount_pesewas")),
        hasNoOutcome,
        sql`${momoMessages.id} not in ${tiedIds}`,
      ),
    )
      .orderBy(desc(momoMessages.createdAt))
      .limit(maxTexts),
    paidAs: topUpPaidBy(db, key),
    reversalsById: reversalsNaming(db, key),
    reversalsOfTexts: reversalsHolding(db, sql`payment.id in ${tiedIds}`),
    rivals: topUpsWhere(
      db,
      and(eq(topUps.paymentKey, key), sql`+${topUps.status} = 'pending' and +${topUps.userId} != ${userId}`),
    ),
    pending: pendingOf(db, userId, isSimilar, maxSimilar),
    approved: topUpsWhere(
      db,
      // By the time of the credit, since an old request may have been approved only now.
      and(
        isSimilar,
        sql`${topUps.reference} in (select cause from ${transfers}
        where id in ${nearbyTransfers} and +kind = 'top_up')`,
      ),
      newest,
    ),
    othersPending: pendingOf(db, userId, isOther, 1),
    credits: db
      .select({
        kind: transfers.kind,
        amountPesewas: transfers.amountPesewas,
        createdAt: transfers.createdAt,
      })
      .from(transfers)
      .where(
        and(
          sql`${transfers.id} in ${nearbyTransfers}`,
          or(
            and(sql`+${transfers.kind} = 'credit'`, sql`${transfers.amountPesewas} in ${amounts}`),
            sql`+${transfers.kind} = 'card_payment' and exists (select 1 from payments
              where reference = ${transfers.cause} and purpose = 'top_up' and price_pesewas in ${amounts})`,
          ),
        ),
      )
      .orderBy(desc(transfers.id))
      .limit(maxSimilar),
  });
  const [topUp] = found.topUps;
  if (!topUp) return noSuchTopUp;
  const tied = found.texts.toReversed().flatMap(toFoundText);
  const similar = found.similarTexts.flatMap(toFoundText).filter(({ otherPayer }) => otherPayer === null);
  const repeated = tied.length === 0 ? similar.findLast((text) => isRepeatedBy(topUp, text)) : undefined;
  return ok({
    topUp,
    texts: repeated ? [repeated] : tied,
    similarTexts: similar.filter((text) => text !== repeated).slice(0, maxSimilar),
    paidAs: found.paidAs[0],
    rivals: found.rivals,
    similarTopUps: [...found.approved, ...found.pending],
    similarCredits: found.credits,
    reversals: [...found.reversalsById, ...found.reversalsOfTexts],
    hasOthersPending: found.othersPending.length > 0,
  });
}

/** A payer whose text waits for an admin is given a new code, and may say "I have paid" under that one. */
function isRepeatedBy({ paymentKey, createdAt }: TopUp, text: FoundText): boolean {
  const mayRestOn = text.account !== null && text.hasSpareCode && text.manualReason === null;
  return mayRestOn && paymentKey === null && text.createdAt <= createdAt;
}

function textsWhere(db: Database, userId: SQL, where: SQL | undefined) {
  // An approval uses up a text's id at once, and is bound to the text a moment later.
  const paidAs = sql`coalesce(${momoOutcomes.topUpReference},
    (select top_up_reference from ${spentPayments} where key = ${momoMessages.paymentKey}))`;
  const otherPayer = sql<string | null>`(select username from ${topUpCodes} codes
    join ${users} owners on owners.id = codes.user_id
    where codes.code in (select value from json_each(${momoMessages.codes})) and codes.user_id != ${userId})`;
  const hasSpareCode = sql`exists (select 1 from ${topUpCodes} codes
    where codes.code in (select value from json_each(${momoMessages.codes})) and +codes.user_id = ${userId}
    and not exists (select 1 from ${topUps} request where request.reference = codes.code and +request.status = 'pending'))`;
  return db
    .select({
      message: messageColumns,
      paid: { reference: topUps.reference, userId: topUps.userId },
      paidUsername: users.username,
      otherPayer,
      hasSpareCode: hasSpareCode.mapWith(Boolean).as("has_spare_code"),
    })
    .from(momoMessages)
    .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
    .leftJoin(topUps, eq(topUps.reference, paidAs))
    .leftJoin(users, eq(users.id, topUps.userId))
    .where(where);
}

type TextRow = Awaited<ReturnType<typeof textsWhere>>[number];

function toFoundText({ message, paid, paidUsername, ...codes }: TextRow): FoundText[] {
  // An ignored text says nothing new, unless it is ignored because an admin dismissed it.
  if (!isPayment(message) || (message.trust === "ignored" && message.outcome === null)) return [];
  return [{ ...message, paid: paid && { ...paid, username: paidUsername ?? "" }, ...codes }];
}
