import type { Shop, Write } from "#domain/kernel";
import { done, handle, jobWrites } from "#domain/kernel/outbox";
import { getGuestOrder, tokenOfOrder, trackingUrl } from "#domain/selling/guests";
import { describeOrder, type OrdersChange } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { maxSmsLength, toGsm } from "./gsm";
import { guestLinkSmsJob, guestRejectionSmsJob } from "./jobs";
import { sendSms } from "./send-sms";

export const sendGuestLinkSms = handle(guestLinkSmsJob, async (shop, { phone, token }, job) => {
  const found = await getGuestOrder(shop, token);
  return found.ok
    ? sendSms(shop, job, phone, withLink(shop, `Your order, ${describeOrder(found.value)}:`, token))
    : done;
});

/** A guest has no wallet to notice a refund in, and only days to choose. So this has no switch and no delay. */
export const sendGuestRejectionSms = handle(guestRejectionSmsJob, async (shop, reference, job) => {
  const token = await tokenOfOrder(shop, reference);
  // There is no token once the guest has sent the order to another number.
  if (!token) return done;
  const found = await getGuestOrder(shop, token);
  if (!found.ok) return done;
  const { payerPhone, refunds } = found.value;
  // A guest who is told that it failed may buy it again, and then get it twice.
  const news = refunds[0]?.isHeld
    ? "is being checked, and may still arrive:"
    : "was not delivered. See what to do:";
  return sendSms(shop, job, payerPhone, withLink(shop, `${describeOrder(found.value)} ${news}`, token));
});

export function guestRejectionSmsWrites(shop: Shop, { steps }: OrdersChange): Write[] {
  const failed = steps.filter(
    ({ order, kind }) => isGuests(order) && (kind === "rejected" || kind === "refunded"),
  );
  return jobWrites(
    shop,
    guestRejectionSmsJob,
    failed.map(({ order }) => order.reference),
  );
}

/** The words are cut to fit, and never the link. */
function withLink(shop: Shop, text: string, token: string): string {
  const url = trackingUrl(shop, token);
  return `${toGsm(text, maxSmsLength - url.length - 1)} ${url}`;
}
