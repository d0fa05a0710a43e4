import { and, eq, gt, gte } from "drizzle-orm";
import { cardFee } from "#values/card-fee";
import { minuteMs } from "#values/dates";
import { parseCedis, parseTopUpAmount } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { banned } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import { catalogQuery, type Product, toCatalog } from "../catalog/catalog";
import { commit, read } from "../core/batch";
import type { Shop } from "../core/shop";
import { type OpeningHours, openingHours, refuseIfClosed } from "../hours/closure";
import { describeOrder } from "../orders/order";
import { essenceOf, priceChanged } from "../orders/place-orders";
import { type OrderLine, priceLine } from "../orders/price-lines";
import { keyReused, parseKey } from "../wallet/command";
import { usedKey } from "../wallet/used-key";
import { type Goods, getLink } from "./checkout-link";
import { maxUnpaidInHour, tooManyUnpaid, unpaidInLastHour } from "./limits";
import { type Payment, type ShownPayment, toShown } from "./payment";
import { payments } from "./tables";

export interface OrderCheckout {
  line: OrderLine;
  /** The price that the buyer saw, in cedis and without the fee. */
  expectedTotal?: string | number | undefined;
  idempotencyKey?: string | undefined;
}

/** Fixes the price and gives the link at which to pay. The order comes when the payment is confirmed. */
export async function checkOutOrder(
  shop: Shop,
  buyer: User,
  { line, expectedTotal, idempotencyKey }: OrderCheckout,
): Promise<Result<ShownPayment>> {
  const expected = expectedTotal === undefined ? ok(null) : parseCedis(expectedTotal, "totalAmount");
  if (!expected.ok) return expected;
  return checkOut(shop, buyer, idempotencyKey, [essenceOf(line), expected.value], (catalog, hours) => {
    const closed = refuseIfClosed(hours, shop.now());
    if (closed) return closed;
    const priced = priceLine(catalog, buyer.level, line);
    if (!priced.ok) return priced;
    const { pricePesewas } = priced.value;
    if (expected.value !== null && expected.value !== pricePesewas) return priceChanged(pricePesewas);
    return ok({
      purpose: "order",
      description: describeOrder(priced.value),
      line: priced.value,
      pricePesewas,
    });
  });
}

/** `amount` is what the wallet gets, in cedis. The fee comes on top. */
export async function checkOutTopUp(
  shop: Shop,
  user: User,
  { amount, idempotencyKey }: { amount: string | number; idempotencyKey?: string | undefined },
): Promise<Result<ShownPayment>> {
  const pesewas = parseTopUpAmount(amount);
  if (!pesewas.ok) return pesewas;
  return checkOut(shop, user, idempotencyKey, pesewas.value, () =>
    ok({ purpose: "top_up", description: "Wallet top-up", line: null, pricePesewas: pesewas.value }),
  );
}

async function checkOut(
  shop: Shop,
  user: User,
  idempotencyKey: string | undefined,
  content: unknown,
  price: (catalog: Product[], hours: OpeningHours) => Result<Goods>,
): Promise<Result<ShownPayment>> {
  const { db, services } = shop;
  if (user.status === "Banned") return banned;
  if (!services.paystack) return refuse("card_not_offered", "This shop takes payment only from the wallet.");
  const key = parseKey(shop, idempotencyKey);
  if (!key.ok) return key;
  const fingerprint = shop.vault.fingerprint(JSON.stringify(content));
  const answer = (first: Payment): Result<ShownPayment> =>
    first.fingerprint === fingerprint ? ok(toShown(first)) : keyReused;
  const underKey = db
    .select()
    .from(payments)
    .where(and(eq(payments.userId, user.id), eq(payments.key, key.value)));

  const unpaid = unpaidInLastHour(shop, user.id);
  const atLimit = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, user.id), gte(unpaid, maxUnpaidInHour)));

  const found = await read(db, {
    underKey,
    walletUse: usedKey(db, user.id, key.value),
    atLimit,
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  });
  if (found.underKey[0]) return answer(found.underKey[0]);
  // A buyer who never heard that the wallet paid may try the card next.
  if (found.walletUse.length > 0) return keyReused;
  if (found.atLimit.length > 0) return tooManyUnpaid;
  const goods = price(toCatalog(found.catalog), openingHours.from(found.hours));
  if (!goods.ok) return goods;
  const link = await getLink(shop, services.paystack, user, goods.value);
  if (!link.ok) return link;

  // Only a stored link is ever handed out, so nobody can pay one that lost the race or was never saved.
  const insert = db.insert(payments).values({
    ...goods.value,
    ...link.value,
    userId: user.id,
    key: key.value,
    fingerprint,
    feePesewas: cardFee(goods.value.pricePesewas),
    status: "open",
    nextCheckAt: shop.now() + minuteMs,
    createdAt: shop.now(),
  });
  const once = insert.onConflictDoNothing({ target: [payments.userId, payments.key] });
  // Checkouts started together all pass the first look at the limit.
  const undo = db
    .delete(payments)
    .where(and(eq(payments.reference, link.value.reference), gt(unpaid, maxUnpaidInHour)));
  const [stored] = (await commit(db, [once, undo], { underKey })).underKey;
  return stored ? answer(stored) : tooManyUnpaid;
}
