import { and, desc, eq, gte, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import { cleanReference, type Database, read, type Shop } from "#domain/kernel";
import {
  approvalWindowMs,
  hasNoOutcome,
  isPayment,
  messageColumns,
  noSuchTopUp,
  type Payment,
  pendingOf,
  type ReversalHold,
  reversalsHolding,
  reversalsNaming,
  type StaffFacts,
  staffDayOf,
  staffFactsQuery,
  type TopUp,
  topUpByReference,
  topUpPaidBy,
  topUps,
  topUpsWhere,
} from "#domain/money/top-ups";
import { adminsOnly, decidesTopUps, type User, users } from "#domain/people/accounts";
import { spentPayments, topUpCodes } from "#tables/money/top-ups";
import { momoCodes, momoMessages, momoOutcomes } from "#tables/money/top-ups/momo";
import { isPaidIn, transfers } from "#tables/money/wallet";
import { ok, type Result } from "#values/result";

export interface RelatedMessage extends Payment {
  /** The top-up that it was credited as or matched to. */
  paid: Pick<TopUp, "reference" | "userId" | "username"> | null;
  /** The username of another user whose code it carries. */
  otherPayer: string | null;
  /** It carries a code of this user's that has no pending request of its own. */
  hasSpareCode: boolean;
}

/** Everything stored that is relevant to deciding one top-up request. */
export interface TopUpContext {
  topUp: TopUp;
  /** The messages with its code or its transaction id, or else the one that it seems to repeat. */
  messages: RelatedMessage[];
  /** Other messages of the same amount that are waiting for review. */
  similarMessages: RelatedMessage[];
  /** The top-up that its transaction id was credited as. */
  paidAs: TopUp | undefined;
  /** Other users' pending requests with its transaction id. */
  rivals: TopUp[];
  /** The user's other top-ups, pending or recently approved, of its amount or that of one of its messages. */
  similarTopUps: TopUp[];
  /** Admins' credits and Paystack top-ups to this wallet, of those same amounts. */
  similarCredits: { kind: string; amountPesewas: number; createdAt: number }[];
  /** The reversals that name its transaction id, or may be about one of its messages. */
  reversals: ReversalHold[];
  /** Whether the user has other requests pending. */
  hasOthersPending: boolean;
  /** Set when it is one of the staff who decides. */
  staff: StaffFacts | undefined;
}

/** As many of each kind as a phone's dialog can show. */
const maxSimilar = 5;
const maxMessages = 20;

/** Reads a top-up's context in one round trip. */
export async function readTopUpContext(
  shop: Shop,
  admin: User,
  typed: string,
): Promise<Result<TopUpContext>> {
  if (!decidesTopUps(admin)) return adminsOnly;
  const { db, now } = shop;
  const reference = cleanReference(typed);
  const topUpColumn = (column: string): SQL =>
    sql`(select ${sql.raw(column)} from ${topUps} where reference = ${reference})`;
  const [userId, key] = [topUpColumn("user_id"), topUpColumn("payment_key")];
  const since = sql`${topUpColumn("created_at")} - ${approvalWindowMs}`;
  // Money paid into the wallet around the time of the request, or recently.
  const paidIn = sql`select id from ${transfers} indexed by transfers_paid_in_by_user
    where ${isPaidIn} and user_id = ${userId}`;
  const nearbyTransfers = sql`(${paidIn} and created_at between ${since} and ${topUpColumn("created_at")} + ${approvalWindowMs}
    union ${paidIn} and created_at >= ${now() - approvalWindowMs})`;
  const relatedIds = sql`(select message_id from ${momoCodes} where code = ${reference}
    union select id from ${momoMessages} where payment_key = ${key} and +kind = 'received')`;
  const amounts = sql`(select ${topUpColumn("amount_pesewas")}
    union select amount_pesewas from ${momoMessages} where id in ${relatedIds})`;
  const isOther = ne(topUps.reference, reference);
  const isSimilar = and(isOther, sql`${topUps.amountPesewas} in ${amounts}`);
  const newest = { orderBy: [desc(topUps.createdAt)], limit: maxSimilar };

  const found = await read(db, {
    topUps: topUpByReference(db, reference),
    messages: relatedMessagesWhere(db, userId, sql`${momoMessages.id} in ${relatedIds}`)
      .orderBy(desc(momoMessages.id))
      .limit(maxMessages),
    similarMessages: relatedMessagesWhere(
      db,
      userId,
      and(
        isNotNull(momoMessages.reason),
        gte(momoMessages.createdAt, since),
        eq(momoMessages.amountPesewas, topUpColumn("amount_pesewas")),
        hasNoOutcome,
        sql`${momoMessages.id} not in ${relatedIds}`,
      ),
    )
      .orderBy(desc(momoMessages.createdAt))
      .limit(maxMessages),
    staff: staffFactsQuery(db, staffDayOf(shop, admin), reference),
    paidAs: topUpPaidBy(db, key),
    reversalsById: reversalsNaming(db, key),
    reversalsOfMessages: reversalsHolding(db, sql`payment.id in ${relatedIds}`),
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
  const related = found.messages.toReversed().flatMap(toRelatedMessage);
  const similar = found.similarMessages
    .flatMap(toRelatedMessage)
    .filter(({ otherPayer }) => otherPayer === null);
  const repeated = related.length === 0 ? similar.findLast((text) => isRepeatedBy(topUp, text)) : undefined;
  return ok({
    topUp,
    messages: repeated ? [repeated] : related,
    similarMessages: similar.filter((text) => text !== repeated).slice(0, maxSimilar),
    paidAs: found.paidAs[0],
    rivals: found.rivals,
    similarTopUps: [...found.approved, ...found.pending],
    similarCredits: found.credits,
    reversals: [...found.reversalsById, ...found.reversalsOfMessages],
    hasOthersPending: found.othersPending.length > 0,
    staff: found.staff[0],
  });
}

/** A payer whose message waits for an admin is given a new code, and may say "I have paid" under that one. */
function isRepeatedBy({ paymentKey, createdAt }: TopUp, text: RelatedMessage): boolean {
  const mayBeItsPayment = text.account !== null && text.hasSpareCode && text.manualReason === null;
  return mayBeItsPayment && paymentKey === null && text.createdAt <= createdAt;
}

function relatedMessagesWhere(db: Database, userId: SQL, where: SQL | undefined) {
  // An approval spends a message's transaction id at once, and is bound to the message a moment later.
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

type RelatedRow = Awaited<ReturnType<typeof relatedMessagesWhere>>[number];

function toRelatedMessage({ message, paid, paidUsername, ...codes }: RelatedRow): RelatedMessage[] {
  // An ignored message is left out, unless it is ignored because an admin dismissed it.
  if (!isPayment(message) || (message.trust === "ignored" && message.outcome === null)) return [];
  return [{ ...message, paid: paid && { ...paid, username: paidUsername ?? "" }, ...codes }];
}
