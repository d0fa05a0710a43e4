// A guest's tracking link goes by SMS only to the number that paid, and only once money has arrived, so a
// stranger can neither read an order nor text any number at the owner's cost.
import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { commit, newId, read, type Shop, withRetries } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { findGuestCheckout, recentTokensOf } from "#domain/selling/guests";
import { only } from "#values/assert";
import { dayMs, minuteMs } from "#values/dates";
import { parsePhone } from "#values/phone";
import { ok, type Result, refuse } from "#values/result";
import { guestLinkSmsJob } from "./jobs";
import { smsPort } from "./ports";
import { linkRequests } from "./tables";

export const maxRequestsForNumberInDay = 3;
/** A few cedis' worth, for requests by number and again for those that have a token. */
export const maxLinkSmsInDay = 200;
/** Each link fills an SMS. */
const maxLinksAtOnce = 3;

interface Links {
  phone: string;
  paymentReference: string;
  tokens: string[];
}

export function sendsSms(shop: Shop): boolean {
  return smsPort.of(shop) !== undefined;
}

/** A number gets the same answer, and counts against the same limit, whether or not it has paid for anything. */
export async function sendLinkBySms(
  shop: Shop,
  request: { token: string } | { payerPhone: string },
): Promise<Result<null>> {
  if (!sendsSms(shop)) return refuse("no_sms_service", "This shop cannot send SMS. Please contact support.");
  const links = await ("token" in request
    ? linkOfToken(shop, request.token)
    : linksOfNumber(shop, request.payerPhone));
  return links.ok ? withRetries(shop, () => queueLinks(shop, links.value)) : links;
}

async function linkOfToken(shop: Shop, token: string): Promise<Result<Links>> {
  const found = await findGuestCheckout(shop, token);
  if (!found.ok) return found;
  const { payment, checkout } = found.value;
  if (payment.chargedAmount === null)
    return refuse("wrong_status", "The link can be sent by SMS once you have paid.");
  const tokens = [shop.vault.open(checkout.sealedToken)];
  return ok({ phone: payment.payerPhone, paymentReference: payment.reference, tokens });
}

async function linksOfNumber(shop: Shop, typed: string): Promise<Result<Links>> {
  const phone = parsePhone(typed, "payerPhone");
  if (!phone.ok) return phone;
  return ok({
    phone: phone.value,
    paymentReference: "",
    tokens: await recentTokensOf(shop, phone.value, maxLinksAtOnce),
  });
}

async function queueLinks(shop: Shop, { tokens, ...request }: Links): Promise<Result<null>> {
  const { db } = shop;
  const now = shop.now();
  const facts = factsOf(request, now);
  const rows = await read(db, { facts: db.select(facts).from(sql`(select 1)`) });
  const { isRepeat, isNumberFull, isShopFull } = only(rows.facts, "the counts");
  if (isRepeat) return ok(null);
  if (isNumberFull) {
    const times = `${maxRequestsForNumberInDay} times in the last day`;
    return refuse(
      "too_many_attempts",
      `Links were asked for ${times} for this number. Look in its messages, or try again tomorrow.`,
    );
  }
  if (isShopFull)
    return refuse(
      "too_many_attempts",
      "The shop can send no more links today. Try again tomorrow, or contact support.",
    );

  // If another request came first, the phone is null and the transaction fails.
  const phone = sql`iif(${sql.join(Object.values(facts), sql` or `)}, null, ${request.phone})`;
  const id = newId(shop.random);
  await commit(db, [
    db.insert(linkRequests).values({ ...request, id, phone, smsCount: tokens.length, createdAt: now }),
    ...jobWrites(
      shop,
      guestLinkSmsJob,
      tokens.map((token, place) => ({ id: `${id}-${place}`, phone: request.phone, token })),
    ),
  ]);
  return ok(null);
}

function factsOf(
  request: Omit<Links, "tokens">,
  now: number,
): Record<"isRepeat" | "isNumberFull" | "isShopFull", SQL<number>> {
  const { phone, paymentReference, createdAt } = linkRequests;
  const countOf = (sinceMs: number, condition: SQL): SQL =>
    sql`(select count(*) from ${linkRequests} where ${and(eq(phone, request.phone), gt(createdAt, now - sinceMs), condition)})`;
  // Anyone can ask by number, so those requests are counted apart from the ones that have a token.
  const isSameWay = sql`(${paymentReference} = '') = ${Number(request.paymentReference === "")}`;
  return {
    isRepeat: sql`${countOf(minuteMs, eq(paymentReference, request.paymentReference))} > 0`,
    isNumberFull: sql`${countOf(dayMs, isSameWay)} >= ${maxRequestsForNumberInDay}`,
    isShopFull: sql`(select total(sms_count) from ${linkRequests}
      where sms_count > 0 and ${isSameWay} and ${gt(createdAt, now - dayMs)}) >= ${maxLinkSmsInDay}`,
  };
}
