import type { Shop } from "#domain/kernel";
import { mayCheck, refreshPayment } from "../follow-payment";
import { paymentPort } from "../gateway";
import type { Payment } from "../payment";
import { chargedPromptOf, isLive, isPrompt, isUnpaidPrompt, type Prompt } from "./prompt";
import { recordAnswer } from "./record-answer";

/** Paystack asks for this wait after a call that failed. The call itself has ended by then. */
export const checkPromptAfterMs = 10_000;

/**
 * Asks the gateway about an unpaid purchase's prompts, as far as their allowances go. It returns whether
 * anything changed, so that the caller reads again only then.
 */
export async function pollPrompts(shop: Shop, prompts: readonly Prompt[]): Promise<boolean> {
  // A second approval is left to the webhook and the sweep.
  if (chargedPromptOf(prompts)?.status === "paid") return false;
  const changes = await Promise.all(prompts.map((prompt) => pollPrompt(shop, prompt)));
  return changes.includes(true);
}

async function pollPrompt(shop: Shop, prompt: Prompt): Promise<boolean> {
  if (prompt.status !== "open" || !(await mayCheck(shop, prompt))) return false;
  const after = await refreshPayment(shop, prompt);
  return (await recoverLostReply(shop, after)) || summaryOf(after) !== summaryOf(prompt);
}

/** A lost reply may have asked for a code, which a check of the payment does not show. Returns whether it was found. */
async function recoverLostReply(shop: Shop, payment: Payment): Promise<boolean> {
  const now = shop.now();
  const isWaiting = isPrompt(payment) && isUnpaidPrompt(payment) && isLive(payment, now);
  if (!isWaiting || payment.promptStep !== "sending" || now < payment.createdAt + checkPromptAfterMs)
    return false;
  const answer = await paymentPort.of(shop)?.checkPrompt(payment.reference);
  // Whether it was paid or has failed is for the check of the payment to say.
  if (answer?.outcome !== "needs_code" && answer?.outcome !== "prompted") return false;
  await recordAnswer(shop, payment.reference, answer, { onlyAt: "sending" });
  return true;
}

function summaryOf({ status, progress, promptStep, isUnanswered }: Payment): string {
  return [status, progress, promptStep, isUnanswered].join();
}
