import type { Shop } from "#domain/kernel";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { isRehearsal, underOtherKey } from "../other-key";
import { verifyPayment } from "../verify-payment";
import { type Payer, type PayerChoice, parsePayer } from "./payer";
import {
  chargedPromptOf,
  isFresh,
  isLive,
  leadingPromptOf,
  maxPromptsForPurchase,
  type Prompt,
} from "./prompt";
import { refuseIfCapped, sendPrompt } from "./send-prompt";

/** With no payer chosen, the last one is prompted again. */
export interface RetryRequest extends PayerChoice {
  /** The number of the prompt that the payer saw. If a later one exists, this is a repeat and sends nothing. */
  after?: number | undefined;
  address?: string | undefined;
}

/** Without `after`, a second request this soon after a live prompt is taken for a double tap. */
export const doubleTapMs = 10_000;

/**
 * Sends another prompt for a purchase at its first price and fee, unless an earlier one turns out to be paid.
 * `unavailable` is why the thing can no longer be bought, if it cannot.
 */
export async function retryPrompt(
  shop: Shop,
  prompts: readonly Prompt[],
  request: RetryRequest,
  unavailable: Refusal | undefined,
): Promise<Result<null>> {
  const latest = leadingPromptOf(prompts);
  if (chargedPromptOf(prompts)) return ok(null);
  const payer = nextPayer(latest, request);
  if (!payer.ok) return payer;
  if (isRepeat(latest, payer.value, request, shop.now())) return ok(null);

  const { userId, purchaseKey, fingerprint, purpose, description, line, pricePesewas, feePesewas } = latest;
  const next = {
    ...{ userId, purchaseKey, fingerprint, purpose, description, line, pricePesewas, feePesewas },
    ...payer.value,
    promptNumber: latest.promptNumber + 1,
    address: request.address,
  };
  // The caps come before the checks, so that refused requests cannot use up the gateway's rate limit.
  const refusal = refuseRetry(prompts, shop.now()) ?? unavailable ?? (await refuseIfCapped(shop, next));
  if (refusal) return refusal;
  const checks = await Promise.all(
    prompts.filter((prompt) => !isRehearsal(shop, prompt)).map((prompt) => verifyPayment(shop, prompt)),
  );
  if (checks.some((check) => check.ok && check.value.chargedAmount !== null)) return ok(null);
  if (checks.includes(underOtherKey)) {
    return refuse(
      "wrong_status",
      "The shop has changed how it takes payments, and cannot check your last prompt. If you approved it, contact the shop. If not, start a new purchase.",
    );
  }
  if (checks.some((check) => !check.ok)) {
    return refuse(
      "card_unavailable",
      "We could not ask Paystack whether you have already paid, so no new prompt was sent. Try again in a minute.",
    );
  }
  const sent = await sendPrompt(shop, next);
  return sent.ok ? ok(null) : sent;
}

/** A network that was corrected stays so while the number does. */
function nextPayer(latest: Prompt, choice: PayerChoice): Result<Payer> {
  const payer = parsePayer(choice, { phone: latest.payerPhone, network: latest.payerNetwork });
  const isUnchanged =
    payer.ok && payer.value.payerPhone === latest.payerPhone && !choice.payerNetwork?.trim();
  return isUnchanged ? ok({ ...payer.value, payerNetwork: latest.payerNetwork }) : payer;
}

function isRepeat(latest: Prompt, payer: Payer, { after }: RetryRequest, now: number): boolean {
  if (after !== undefined && after < latest.promptNumber) return true;
  const isSamePayer = payer.payerPhone === latest.payerPhone && payer.payerNetwork === latest.payerNetwork;
  const isJustSent = latest.promptNumber > 1 && isLive(latest, now) && now < latest.createdAt + doubleTapMs;
  return after === undefined && isSamePayer && isJustSent;
}

function refuseRetry(prompts: readonly Prompt[], now: number): Refusal | undefined {
  if (prompts.length >= maxPromptsForPurchase) {
    return refuse(
      "too_many_attempts",
      `This purchase has had its ${maxPromptsForPurchase} prompts. Approve one that is waiting, or start a new purchase now.`,
    );
  }
  return isFresh(prompts, now)
    ? undefined
    : refuse("wrong_status", "This purchase is too old to try again. Please start a new one.");
}
