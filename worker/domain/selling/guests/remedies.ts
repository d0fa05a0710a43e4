// What a guest can do about an order that was rejected. Each returns the order as it then stands.
import type { Shop } from "#domain/kernel";
import { chooseCorrection, chooseRefund, type NumberCorrection } from "#domain/selling/checkout";
import type { Result } from "#values/result";
import { findGuestCheckout } from "./guest-checkout";
import { type GuestOrder, getGuestOrder } from "./track-order";

export async function takeGuestRefund(shop: Shop, token: string): Promise<Result<GuestOrder>> {
  const found = await findGuestCheckout(shop, token);
  const chosen = found.ok ? await chooseRefund(shop, found.value.payment) : found;
  return chosen.ok ? getGuestOrder(shop, token) : chosen;
}

export async function correctGuestOrder(
  shop: Shop,
  token: string,
  correction: NumberCorrection,
): Promise<Result<GuestOrder>> {
  const found = await findGuestCheckout(shop, token);
  const chosen = found.ok ? await chooseCorrection(shop, found.value.payment, correction) : found;
  return chosen.ok ? getGuestOrder(shop, token) : chosen;
}
