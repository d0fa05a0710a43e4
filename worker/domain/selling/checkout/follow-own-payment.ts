import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { refreshWithinLimit } from "./follow-payment";
import { findPayment, noSuchPayment, toShown } from "./payment";
import { checkOwnPrompt, type OwnPrompt } from "./prompts/own-prompts";
import { isUnpaidPrompt } from "./prompts/prompt";

/** Asks the gateway about the user's payment, and about all of a purchase's prompts while none is paid. */
export async function followOwnPayment(
  shop: Shop,
  user: User,
  reference: string,
): Promise<Result<OwnPrompt>> {
  const payment = await findPayment(shop, reference);
  if (payment?.userId !== user.id) return noSuchPayment;
  if (isUnpaidPrompt(payment)) return checkOwnPrompt(shop, user, reference);
  return ok({ payment: toShown(await refreshWithinLimit(shop, payment)), prompt: null });
}
