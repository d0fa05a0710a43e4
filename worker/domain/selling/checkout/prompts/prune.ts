import { and, eq, inArray, isNotNull, isNull, lt, lte, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { dayMs, hourMs } from "#values/dates";
import { paymentEvents, payments } from "../tables";

/** Thirty times as long as the gateway goes on announcing a payment. */
export const abandonedKeptDays = 90;
const mostAtOnce = 500;

/** A subquery: the keys of the purchases whose prompts `pruneAbandonedWrite` is about to delete. */
export function abandonedPurchases(shop: Shop, userId: string): SQLWrapper {
  return oldest(shop, userId, payments.purchaseKey);
}

/** Deletes the oldest of an account's prompts that were never paid. */
export function pruneAbandonedWrite(shop: Shop, userId: string): Write {
  return shop.db.delete(payments).where(inArray(payments.id, oldest(shop, userId, payments.id)));
}

/** No cap looks back further than an hour. */
export function forgetAddressesWrite({ db, now }: Shop): Write {
  const isOld = and(isNotNull(payments.addressHash), lte(payments.createdAt, now() - hourMs));
  return db.update(payments).set({ addressHash: null }).where(isOld);
}

function oldest({ db, now }: Shop, userId: string, column: SQLWrapper): SQLWrapper {
  const hasNoHistory: SQL = sql`not exists (
    select 1 from ${paymentEvents} as event where event.payment_reference = payments.reference)`;
  return db
    .select({ value: sql`${column}` })
    .from(payments)
    .where(
      and(
        eq(payments.userId, userId),
        isNotNull(payments.promptNumber),
        isNull(payments.chargedAmount),
        lt(payments.createdAt, now() - abandonedKeptDays * dayMs),
        hasNoHistory,
      ),
    )
    .orderBy(payments.createdAt)
    .limit(mostAtOnce);
}
