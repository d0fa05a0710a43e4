import type { Shop } from "#domain/kernel";
import { invalid, mapOk, type Result } from "#values/result";
import { confirmPassword } from "./password-attempts";
import { notWithKey } from "./permissions";
import { twoStepSecrets } from "./tables";
import { parseCode, spendCode } from "./two-step/codes";
import { isTwoStepOn, type TwoStep } from "./two-step/state";
import type { User } from "./user";

export interface Proof {
  currentPassword: string;
  /** Read only if the user has two-step verification. */
  code: string;
}

/**
 * For a step that a stolen session must not be able to take. It checks the password, and the two-step code
 * if that is on. A code works once, so make the cheap checks of the input first.
 */
export async function confirmIdentity(shop: Shop, user: User, typed: Proof): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  const [twoStep] = await shop.db.select().from(twoStepSecrets).where(isTwoStepOn(user.id));
  return verifyProof(shop, user, twoStep, typed);
}

/** Checks the password, and uses up the code if there is a two-step secret to check it against. */
export async function verifyProof(
  shop: Shop,
  user: User,
  twoStep: TwoStep | undefined,
  typed: Proof,
): Promise<Result<null>> {
  if (typed.currentPassword === "") return invalid("currentPassword", "Enter your current password.");
  if (!twoStep) return mapOk(await confirmPassword(shop, user, typed.currentPassword), () => null);
  const code = parseCode(typed.code);
  if (!code.ok) return code;
  const confirmed = await confirmPassword(shop, user, typed.currentPassword);
  return confirmed.ok ? spendCode(shop, user, twoStep, code.value) : confirmed;
}
