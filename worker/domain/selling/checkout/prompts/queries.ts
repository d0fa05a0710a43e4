import { and, desc, eq, gt, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { payments } from "../tables";
import type { Prompt } from "./prompt";

/** A purchase's prompts, oldest first. */
export function promptsOf(db: Database, userId: string, purchaseKey: string | SQLWrapper): Read<Prompt[]> {
  return promptsWhere(db, ofPurchase(userId, purchaseKey));
}

/** All the prompts of the purchase that this payment belongs to. None if it is not a prompt. */
export function promptsBeside(db: Database, reference: string): Read<Prompt[]> {
  return promptsWhere(
    db,
    sql`(${payments.purchaseKey}, ${payments.userId}) =
      (select purchase_key, user_id from ${payments} as one where one.reference = ${reference})
      and ${payments.purchaseKey} is not null`,
  );
}

function promptsWhere(db: Database, where: SQL | undefined): Read<Prompt[]> {
  return db.select().from(payments).where(where).orderBy(payments.promptNumber) as Read<Prompt[]>;
}

function ofPurchase(userId: string, purchaseKey: string | SQLWrapper): SQL | undefined {
  return and(eq(payments.purchaseKey, purchaseKey), eq(payments.userId, userId));
}

/** A subquery: the references of a purchase's prompts. */
export function referencesOfPurchase(db: Database, userId: string, purchaseKey: SQLWrapper): SQLWrapper {
  return db.select({ reference: payments.reference }).from(payments).where(ofPurchase(userId, purchaseKey));
}

/** A subquery: the reference of a purchase's order, if it has one. */
export function orderOfPurchase(db: Database, userId: string, purchaseKey: SQLWrapper): SQLWrapper {
  const where = and(ofPurchase(userId, purchaseKey), isNotNull(payments.orderReference));
  return db.select({ reference: payments.orderReference }).from(payments).where(where);
}

/** A subquery: the key of the purchase that has this order. */
export function purchaseOfOrder(db: Database, orderReference: string): SQLWrapper {
  return db
    .select({ key: payments.purchaseKey })
    .from(payments)
    .where(eq(payments.orderReference, orderReference));
}

/** A subquery: the keys of the latest purchases that this number paid for since then. */
export function chargedPurchasesOf(
  db: Database,
  { userId, payerPhone, since, limit }: { userId: string; payerPhone: string; since: number; limit: number },
): SQLWrapper {
  const { purchaseKey, createdAt, chargedAmount } = payments;
  // The unary plus keeps SQLite on the number's index, since all guests share one account.
  const isOwn = and(eq(payments.payerPhone, payerPhone), sql`+${payments.userId} = ${userId}`);
  return db
    .select({ purchaseKey })
    .from(payments)
    .where(and(isOwn, gt(createdAt, since), isNotNull(chargedAmount)))
    .orderBy(desc(createdAt))
    .limit(limit);
}

/** A condition for another feature's query: whether money arrived for any of a purchase's prompts. */
export function isPurchaseCharged(userId: string, purchaseKey: SQLWrapper): SQL {
  return sql`exists (select 1 from ${payments} as one
    where one.purchase_key = ${purchaseKey} and one.user_id = ${userId} and one.charged_amount is not null)`;
}
