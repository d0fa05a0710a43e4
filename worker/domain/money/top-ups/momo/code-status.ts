import { and, eq, gte, isNotNull, isNull, sql } from "drizzle-orm";
import { among, cleanReference, read, type Shop } from "#domain/kernel";
import { type User, userById, userNews } from "#domain/people/accounts";
import { hourMs } from "#values/dates";
import { maxPendingTopUps } from "#values/statuses";
import { ownCode, reserveTopUpCode } from "../codes";
import { pendingOf } from "../pending";
import { topUpCodes, topUps } from "../tables";
import { type TopUp, topUpByReference, topUpsWhere } from "../top-up";
import { approvalWindowMs } from "./match-facts";
import { carriesCode, hasNoOutcome, messagesWhere, type StoredMessage } from "./message";
import { momoCodes, momoMessages, momoOutcomes } from "./tables";

/** The status of the payment under one top-up code, as its payer sees it. */
export type CodeStatus = { code: string } & (
  | { state: "unpaid"; recent: RecentPayment[]; isAtCap: boolean }
  /** Its message has arrived, and is waiting for an admin. */
  | { state: "arrived"; amountPesewas: number }
  | { state: "submitted" | "declined" | "credited"; topUp: TopUp }
);

type RecentPayment = Pick<TopUp, "reference" | "amountPesewas" | "status">;

/** A top-up this recent may be for the payment that the user has in mind. */
const recentMs = hourMs;

/** The code for the user's next payment. It stays the same until it is submitted or paid. */
export function reserveUnpaidCode(shop: Shop, user: User): Promise<string> {
  const isPaid = sql`exists (select 1 from ${momoCodes} where ${momoCodes.code} = ${topUpCodes.code})`;
  const retire = shop.db
    .update(topUpCodes)
    .set({ isUsed: true })
    .where(and(eq(topUpCodes.userId, user.id), sql`${topUpCodes.isUsed} = 0`, isPaid));
  return reserveTopUpCode(shop, user, [retire]);
}

/** Null unless the code is this user's. */
export async function getCodeStatus(
  { db, now }: Shop,
  user: User,
  typedCode: string,
): Promise<CodeStatus | null> {
  const code = cleanReference(typedCode);
  const isOwn = eq(topUps.userId, user.id);
  const paidByCode = sql`${topUps.reference} in (select top_up_reference from ${momoOutcomes}
    where message_id in (select message_id from ${momoCodes} where code = ${code}))`;
  const { own, requests, credited, messages, pending, waiting, recent } = await read(db, {
    own: ownCode(db, user.id, code),
    requests: topUpByReference(db, code),
    credited: topUpsWhere(db, paidByCode),
    messages: messagesWhere(db, and(carriesCode(code), isNull(momoOutcomes.outcome))),
    pending: pendingOf(db, user.id),
    waiting: db
      .select({ reference: topUpCodes.code, amountPesewas: momoMessages.amountPesewas })
      .from(momoMessages)
      .crossJoin(topUpCodes)
      .where(
        and(
          isNotNull(momoMessages.reason),
          gte(momoMessages.createdAt, now() - approvalWindowMs),
          isNotNull(momoMessages.account),
          hasNoOutcome,
          sql`${topUpCodes.code} in (select value from json_each(${momoMessages.codes}))`,
          sql`+${topUpCodes.userId} = ${user.id}`,
        ),
      ),
    recent: topUpsWhere(
      db,
      and(isOwn, gte(topUps.createdAt, now() - recentMs), sql`+${topUps.status} = 'approved'`),
    ),
  });
  if (own.length === 0) return null;
  const [request] = requests;
  const topUp = request?.status === "approved" ? request : credited.find(({ userId }) => userId === user.id);
  if (topUp) return { code, state: "credited", topUp };
  // Anyone can text the phone, so only a message under a network's sender name is reported as arrived.
  const text = messages.find(({ account, trust }) => account !== null && trust !== "ignored");
  if (text?.amountPesewas) return { code, state: "arrived", amountPesewas: text.amountPesewas };
  if (request)
    return { code, state: request.status === "pending" ? "submitted" : "declined", topUp: request };
  const isAtCap = pending.length >= maxPendingTopUps;
  const arrived = waiting.map(({ reference, amountPesewas }): RecentPayment => {
    return { reference, amountPesewas: amountPesewas ?? 0, status: "pending" };
  });
  return { code, state: "unpaid", recent: [...pending, ...arrived, ...recent.toReversed()], isAtCap };
}

/** Refreshes the payers' open pages. A message under review changes no top-up, so nothing else would. */
export async function notifyPayers(shop: Shop, { codes }: Pick<StoredMessage, "codes">): Promise<void> {
  if (codes.length === 0) return;
  const { db } = shop;
  const owners = await db
    .selectDistinct({ userId: topUpCodes.userId })
    .from(topUpCodes)
    .where(among(topUpCodes.code, codes));
  for (const { userId } of owners) {
    await shop.live.tellUser(userId, userNews.of(await userById(db, userId)));
  }
}
