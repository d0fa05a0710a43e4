import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Database, Read, Shop, Write } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";
import type { ReviewReason } from "./reasons";
import { momoCodes, momoMessages, momoOutcomes } from "./tables";

export type MessageOutcome = typeof momoOutcomes.$inferSelect.outcome;
export type MessageRow = typeof momoMessages.$inferSelect;
export type StoredMessage = MessageRow & { outcome: MessageOutcome | null; topUpReference: string | null };
export type Payment = StoredMessage & { amountPesewas: number };

export const noSuchMessage: Refusal = refuse("not_found", "There is no such message.");
export const alreadySettled: Refusal = refuse("already_decided", "This message was already dealt with.");

export const messageColumns = {
  ...getTableColumns(momoMessages),
  outcome: momoOutcomes.outcome,
  topUpReference: momoOutcomes.topUpReference,
};

export const hasNoOutcome: SQL = sql`not exists (select 1 from ${momoOutcomes} where message_id = ${momoMessages.id})`;

export function carriesCode(code: string): SQL {
  return sql`${momoMessages.id} in (select message_id from ${momoCodes} where code = ${code})`;
}

export function messagesWhere(db: Database, where: SQL | undefined, limit = 50): Read<StoredMessage[]> {
  return db
    .select(messageColumns)
    .from(momoMessages)
    .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
    .where(where)
    .orderBy(momoMessages.id)
    .limit(limit);
}

export function isPayment(message: StoredMessage): message is Payment {
  return message.kind === "received" && (message.amountPesewas ?? 0) > 0;
}

/** Only a guessed match can be undone, not a top-up approved with this message's own transaction id. */
export function mayUnbind({ outcome, paymentKey }: StoredMessage, topUpKey: string | null): boolean {
  return outcome === "bound" && (paymentKey === null || paymentKey !== topUpKey);
}

/** Sets or clears the review reason, but keeps `approval_differs` until an admin has seen it. */
export function nextReason(reason: ReviewReason | null): SQL {
  return sql`iif(${momoMessages.reason} = 'approval_differs', ${momoMessages.reason}, ${reason})`;
}

export function outcomeWrite(shop: Shop, row: Omit<typeof momoOutcomes.$inferInsert, "createdAt">): Write {
  return shop.db.insert(momoOutcomes).values({ ...row, createdAt: shop.now() });
}
