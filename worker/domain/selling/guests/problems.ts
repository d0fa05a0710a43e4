import type { Shop } from "#domain/kernel";
import { writeAsGuest } from "#domain/selling/problems";
import { type Result, refuse } from "#values/result";
import { findGuestCheckout } from "./guest-checkout";
import { type GuestOrder, getGuestOrder } from "./track-order";

/** Reports a problem with the guest's order, or adds to the one that is open. The answer shows on the order. */
export async function reportGuestProblem(
  shop: Shop,
  token: string,
  message: string,
  cause?: string,
): Promise<Result<GuestOrder>> {
  const found = await findGuestCheckout(shop, token);
  if (!found.ok) return found;
  const { orderReference, reference } = found.value.payment;
  if (orderReference === null) {
    return refuse(
      "wrong_status",
      `No order has been placed. For help with the payment, quote ${reference} to support.`,
    );
  }
  const written = await writeAsGuest(shop, orderReference, message, cause);
  return written.ok ? getGuestOrder(shop, token) : written;
}
