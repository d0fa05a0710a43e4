import { read, type Shop } from "#domain/kernel";
import { type RetryRequest, retryPrompt, submitPromptCode } from "#domain/selling/checkout";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import { priceSale, storeById, storefrontReads } from "#domain/selling/stores";
import type { Refusal, Result } from "#values/result";
import { findGuestCheckout, type GuestCheckout } from "./guest-checkout";

/** Prompts the same number or another at the checkout's price, unless an earlier prompt was paid. */
export async function promptAgain(
  shop: Shop,
  token: string,
  request: RetryRequest = {},
): Promise<Result<null>> {
  const found = await findGuestCheckout(shop, token);
  if (!found.ok) return found;
  const { checkout, prompts } = found.value;
  return retryPrompt(shop, prompts, request, await refuseIfUnavailable(shop, checkout));
}

export async function submitGuestCode(shop: Shop, token: string, code: string): Promise<Result<null>> {
  const found = await findGuestCheckout(shop, token);
  return found.ok ? submitPromptCode(shop, found.value.prompts, code) : found;
}

/** A store that has been suspended since, or a bundle that is out of stock, takes no new prompt. */
async function refuseIfUnavailable(shop: Shop, checkout: GuestCheckout): Promise<Refusal | undefined> {
  const { db } = shop;
  const slug = checkout.storeId === null ? null : ((await storeById(db, checkout.storeId))[0]?.slug ?? "");
  const rows = await read(db, { ...storefrontReads(db, slug), hours: openingHours.query(db) });
  const sale = priceSale(rows, checkout);
  return sale.ok ? refuseIfClosed(openingHours.from(rows.hours), shop.now()) : sale;
}
