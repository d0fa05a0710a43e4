import { and, desc, eq, gt, inArray, isNotNull, not, or, sql } from "drizzle-orm";
import { cleanReference, type Database, type Read, read, type Shop, unindexed } from "#domain/kernel";
import { hasSpentKey, spentKeys } from "#domain/kernel/idempotency";
import { type User, visibleTo } from "#domain/people/accounts";
import { type BuyerOrder, forBuyer, orderNamed, orders, ordersWhere } from "#domain/selling/orders";
import { dayMs } from "#values/dates";
import { ok, type Result } from "#values/result";
import { guestRefunds } from "./guest-refunds/tables";
import { netCreditOf, noSuchPayment, paymentNamed, type ShownPayment, toShown } from "./payment";
import {
  chargedPromptOf,
  isUnpaidPrompt,
  leadingPromptOf,
  type ShownPrompt,
  showPrompt,
} from "./prompts/prompt";
import { promptsBeside, promptsOf } from "./prompts/queries";
import { paymentUnderKey } from "./start-checkout";
import { payments } from "./tables";

/** Longer than a refund takes at the gateway, which is up to ten working days. */
const listedMs = 30 * dayMs;
const maxListed = 50;

const isKeySpent = hasSpentKey(payments.userId, sql`coalesce(${payments.purchaseKey}, ${payments.key})`);

const isSuperseded = sql`(${payments.chargedAmount} is null and exists (select 1 from ${payments} as other
  where other.purchase_key = payments.purchase_key and other.user_id = payments.user_id
    and (other.prompt_number > payments.prompt_number or other.charged_amount is not null)))`;

export type OwnPayment = ShownPayment & {
  /** It is open, and something else has since paid for the same order. Paying it now only credits the wallet. */
  isPaidAnotherWay: boolean;
  /** The prompt that there is still reason to approve, or to send again. */
  prompt: ShownPrompt | null;
  /** The purchase's further prompts that were approved, with what each added to the wallet. */
  alsoPaid: { reference: string; pesewas: number }[];
};

/** An unpaid prompt's reference gives the prompt that now stands for its purchase. */
export async function getOwnPayment(
  { db, now }: Shop,
  user: User,
  reference: string,
): Promise<Result<OwnPayment>> {
  const { found, spent, prompts } = await read(db, {
    found: paymentNamed(db, reference),
    spent: spentKeyOf(db, reference),
    prompts: promptsBeside(db, cleanReference(reference)),
  });
  const [named] = found;
  if (named?.userId !== user.id) return noSuchPayment;
  const payment = isUnpaidPrompt(named) ? leadingPromptOf(prompts) : named;
  const isPaidAnotherWay = payment.status === "open" && payment.purpose === "order" && spent.length > 0;
  const prompt = isUnpaidPrompt(payment) && !isPaidAnotherWay ? showPrompt(prompts, now()) : null;
  const isFirstPaid = payment.reference === chargedPromptOf(prompts)?.reference;
  const alsoPaid = prompts
    .filter((one) => isFirstPaid && one.status === "paid" && one.reference !== payment.reference)
    .map((one) => ({ reference: one.reference, pesewas: netCreditOf(one) }));
  return ok({ ...toShown(payment), isPaidAnotherWay, prompt, alsoPaid });
}

/**
 * The user's payments that have not bought or credited anything yet, newest first. A checkout that was
 * clearly never paid is left out once the sweep stops checking it, or the wallet pays instead. Of a
 * purchase's unpaid prompts only the latest is listed, and none once another is paid.
 */
export async function listUnconfirmedPayments({ db, now }: Shop, user: User): Promise<ShownPayment[]> {
  const mayHoldMoney = or(
    and(isNotNull(payments.nextCheckAt), not(isKeySpent)),
    eq(payments.isUnanswered, true),
    inArray(payments.progress, ["under_way", "reversing"]),
  );
  // The unary plus makes SQLite use the user's index, and not the one that holds everyone's open payments.
  const status = sql`+${payments.status}`;
  const rows = await db
    .select()
    .from(payments)
    .where(
      and(
        eq(payments.userId, user.id),
        gt(payments.createdAt, now() - listedMs),
        or(eq(status, "mismatch"), and(eq(status, "open"), mayHoldMoney, not(isSuperseded))),
      ),
    )
    .orderBy(desc(payments.createdAt), desc(payments.id))
    .limit(maxListed);
  return rows.map(toShown);
}

/** The card payment that bought this order. Null if the wallet did, or if the viewer may not see it. */
export async function getOrderPayment(
  { db }: Shop,
  viewer: User,
  name: string,
): Promise<ShownPayment | null> {
  const order = db.select({ reference: orders.reference }).from(orders).where(orderNamed(name));
  // A guest's payment moves on to the order for a corrected number, and the first order's refund still names it.
  const movedOn = db
    .select({ reference: guestRefunds.paymentReference })
    .from(guestRefunds)
    .where(eq(guestRefunds.reference, order));
  const bought = or(eq(payments.orderReference, order), eq(payments.reference, movedOn));
  const [found] = await db
    .select()
    .from(payments)
    .where(and(bought, unindexed(visibleTo(viewer, payments.userId))));
  return found ? toShown(found) : null;
}

/** Returns a row if the checkout's idempotency key has been spent. */
export function spentKeyOf(db: Database, reference: string): Read<{ key: string }[]> {
  return db
    .select({ key: payments.key })
    .from(payments)
    .where(and(eq(payments.reference, cleanReference(reference)), isKeySpent));
}

interface EarlierPurchase {
  /** What the key bought, whichever way it was paid. */
  orders: BuyerOrder[];
  /** The latest checkout or prompt under the key, if it has not bought anything yet. */
  checkout: ShownPayment | null;
}

/**
 * Looks up what an idempotency key bought, for a buyer who got no answer. If it is nothing, the request may
 * still be in flight, so a retry must use the same key.
 */
export async function findPurchase(shop: Shop, buyer: User, key: string): Promise<EarlierPurchase> {
  const { db } = shop;
  const { spent, linked, prompts } = await read(db, {
    spent: spentKeys(db, [{ actorId: buyer.id, key }]),
    linked: paymentUnderKey(db, buyer.id, key),
    prompts: promptsOf(db, buyer.id, key),
  });
  const [started] = [...linked, ...prompts.slice(-1)].sort((a, b) => b.id - a.id);
  const lot = (spent[0]?.receipt as { lot?: string } | undefined)?.lot;
  if (!lot) return { orders: [], checkout: started ? toShown(started) : null };
  const bought = await ordersWhere(db, eq(orders.lot, lot));
  return { orders: bought.map(forBuyer), checkout: null };
}
