import { type GuestPurchase, startGuestCheckout, trackGuestOrder } from "#domain/selling/guests";
import { openShopWithServices } from "./open-services";
import { oneGb } from "./open-shop";
import { succeeded } from "./results";

/** As `openShopWithServices`, with guests. No job runs until the test says so. */
export async function openGuests(settings: Record<string, string> = {}) {
  return withGuests(await openShopWithServices(settings));
}

/** Adds guests to any shop that has a sandbox, such as `openBot`'s. */
export function withGuests<Opened extends Awaited<ReturnType<typeof openShopWithServices>>>(opened: Opened) {
  const { shop } = opened;
  const { paystack } = opened.sandbox;
  const tryCheckOut = (purchase: Partial<GuestPurchase> = {}) =>
    startGuestCheckout(shop, { ...oneGb, ...purchase });
  const checkOut = async (purchase: Partial<GuestPurchase> = {}) => succeeded(await tryCheckOut(purchase));
  const track = async (token: string) => succeeded(await trackGuestOrder(shop, token));
  return {
    ...opened,
    paystack,
    tryCheckOut,
    /** By default, prompts 0240000099 for GH₵ 5.15. */
    checkOut,
    track,
    /** How many times Paystack was called at a path that has this in it. */
    callsTo: (path: string) => opened.calls.filter(({ url }) => url.includes(path)).length,
    /** `reference` is the payment's, and `order` the order's. */
    async guestOrder(purchase: Partial<GuestPurchase> = {}) {
      const { token, reference } = await checkOut(purchase);
      await paystack.pay(reference);
      return { token, reference, order: (await track(token)).order.reference };
    },
  };
}

/** A different MTN number for each place. */
export function numbered(place: number): string {
  return `024${String(1_000_000 + place)}`;
}
