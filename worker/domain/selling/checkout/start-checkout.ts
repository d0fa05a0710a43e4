import { and, eq } from "drizzle-orm";
import { commit, type Database, logError, type Read, read, type Shop } from "#domain/kernel";
import { isRepeat, keyReused, requestKeyOf, spentKeys } from "#domain/kernel/idempotency";
import { banned, type User } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { openingHours } from "#domain/selling/hours";
import type { OrderLine } from "#domain/selling/orders";
import { sellingPricesQuery } from "#domain/selling/stores";
import { only } from "#values/assert";
import { minuteMs } from "#values/dates";
import { realEmail } from "#values/email";
import { ok, type Result, refuse } from "#values/result";
import type { ExpectedFee } from "./fee";
import { type PaymentGateway, paymentPort } from "./gateway";
import { type Goods, type TopUpWanted, type Wanted, wantOrder, wantTopUp } from "./goods";
import { takeCheckoutSlot } from "./limits";
import {
  newPaymentReference,
  noGateway,
  type Payment,
  placeholderEmail,
  type ShownPayment,
  toShown,
} from "./payment";
import { payments } from "./tables";

// A checkout takes payment by card or mobile money through Paystack, the gateway. Starting one stores a
// payment with a fixed price and a link to pay at. Nothing is bought or credited until `verifyPayment` has
// asked the gateway itself: a webhook or a returning browser only prompts that check. Refunds and disputes at
// the gateway are recorded in the payment's history, and an admin books them as reversals.

export interface OrderCheckout extends ExpectedFee {
  line: OrderLine;
  /** The price that the buyer saw, in cedis and without the fee. */
  expectedTotal?: string | number | undefined;
  idempotencyKey?: string | undefined;
}

/** Starts a checkout at a fixed price. The order is placed only when the payment is confirmed. */
export async function checkOutOrder(
  shop: Shop,
  buyer: User,
  { idempotencyKey, ...request }: OrderCheckout,
): Promise<Result<ShownPayment>> {
  const wanted = wantOrder(shop, buyer, request);
  return wanted.ok ? checkOut(shop, buyer, idempotencyKey, wanted.value) : wanted;
}

export async function checkOutTopUp(
  shop: Shop,
  user: User,
  { idempotencyKey, ...request }: TopUpWanted & { idempotencyKey?: string | undefined },
): Promise<Result<ShownPayment>> {
  const wanted = wantTopUp(request);
  return wanted.ok ? checkOut(shop, user, idempotencyKey, wanted.value) : wanted;
}

export function paymentUnderKey(db: Database, userId: string, key: string): Read<Payment[]> {
  return db
    .select()
    .from(payments)
    .where(and(eq(payments.userId, userId), eq(payments.key, key)));
}

/** A checkout stores its key unspent. Whichever pays first, card or wallet, spends it and buys. */
async function checkOut(
  shop: Shop,
  user: User,
  idempotencyKey: string | undefined,
  { content, price }: Wanted,
): Promise<Result<ShownPayment>> {
  const { db } = shop;
  const gateway = paymentPort.of(shop);
  if (user.status === "Banned") return banned;
  if (!gateway) return noGateway;
  const request = requestKeyOf(shop, { actorId: user.id, idempotencyKey, content });
  if (!request.ok) return request;
  const { key, fingerprint } = request.value;
  const answer = (first: Payment): Result<ShownPayment> =>
    isRepeat(request.value, first) ? ok(toShown(first)) : keyReused;
  const underKey = paymentUnderKey(db, user.id, key);

  const found = await read(db, {
    underKey,
    spent: spentKeys(db, [request.value]),
    sellingPrices: sellingPricesQuery(db, user.id),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
    info: shopInfo.query(db),
  });
  if (found.underKey[0]) return answer(found.underKey[0]);
  // A buyer who never heard that the wallet paid may try the card next.
  if (found.spent.length > 0) return keyReused;
  const goods = price(
    shopInfo.from(found.info),
    toCatalog(found.catalog),
    openingHours.from(found.hours),
    found.sellingPrices,
  );
  if (!goods.ok) return goods;
  const slot = await takeCheckoutSlot(shop, user.id);
  if (!slot.ok) return slot;
  const link = await createCheckoutLink(shop, gateway, user, goods.value);
  if (!link.ok) return link;

  // Only a stored link is ever handed out, so nobody can pay one that lost the race or was never saved.
  const insert = db.insert(payments).values({
    ...goods.value,
    ...link.value,
    userId: user.id,
    key,
    fingerprint,
    status: "open",
    keyId: paymentPort.keyOf(shop)?.id,
    nextCheckAt: shop.now() + minuteMs,
    createdAt: shop.now(),
  });
  const once = insert.onConflictDoNothing({ target: [payments.userId, payments.key] });
  const stored = await commit(db, [once, slot.value.release], { underKey });
  return answer(only(stored.underKey, "the checkout"));
}

type CheckoutLink = Pick<Payment, "reference" | "authorizationUrl" | "accessCode">;

/** Enough for one lost reply and one refused e-mail address. */
const maxStarts = 3;

/** The gateway returns a reference's link only once, so each try uses a new reference. */
async function createCheckoutLink(
  shop: Shop,
  gateway: PaymentGateway,
  user: User,
  goods: Goods,
): Promise<Result<CheckoutLink>> {
  let email = realEmail(user.email) || placeholderEmail(user.id);
  for (let tries = 1; ; tries++) {
    const reference = newPaymentReference(shop);
    const started = await gateway.start({
      reference,
      email,
      amountPesewas: goods.pricePesewas + goods.feePesewas,
      returnUrl: `${shop.url}/payments/${reference}`,
      description: goods.description,
    });
    if (started.outcome === "started") {
      return ok({ reference, authorizationUrl: started.authorizationUrl, accessCode: started.accessCode });
    }
    if (tries === maxStarts) {
      logError("A checkout could not be started", started.reply, { outcome: started.outcome });
      return refuse(
        "card_unavailable",
        "Paystack is not available just now. Nothing was charged. Please try again.",
      );
    }
    if (started.outcome === "refused") email = placeholderEmail(user.id);
  }
}
