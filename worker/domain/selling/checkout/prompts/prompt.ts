// A prompt asks a phone to approve a mobile-money payment, with no checkout page. Each is a payment with a
// reference of its own, which `verifyPayment` settles like any other. A prompt cannot be withdrawn, so a
// purchase that is tried again has several, which share a `purchaseKey`, and any of them may be approved.
import { assert } from "#values/assert";
import { hourMs, minuteMs } from "#values/dates";
import type { DataNetwork } from "#values/networks";
import type { PromptState } from "#values/prompts";
import type { Payment } from "../payment";

type PromptColumns = "purchaseKey" | "promptNumber" | "payerPhone" | "payerNetwork" | "promptExpiresAt";
export type Prompt = Payment & { [Column in PromptColumns]: NonNullable<Payment[Column]> };

/** The latest prompt of a purchase that is not paid yet, as its payer sees it. */
export interface ShownPrompt {
  number: number;
  state: PromptState;
  /** False until the gateway answers for it, since it may never have reached the phone. */
  isConfirmed: boolean;
  /** The gateway's instruction, or its reason for a failure. It may be empty. */
  text: string;
  payerPhone: string;
  payerNetwork: DataNetwork;
  expiresAt: number;
  canRetry: boolean;
}

/** About how long the networks give a payer to approve. */
export const promptLifeMs = 3 * minuteMs;
export const maxPromptsForPurchase = 5;
/** Time to load the wallet at a vendor. A later try is a new purchase, at the price of the day. */
export const retryWindowMs = hourMs;

export function isPrompt(payment: Payment): payment is Prompt {
  return payment.promptNumber !== null;
}

export function isUnpaidPrompt(payment: Payment): boolean {
  return isPrompt(payment) && payment.chargedAmount === null;
}

/** The prompt that bought the order, or else one for which money arrived. */
export function chargedPromptOf(prompts: readonly Prompt[]): Prompt | undefined {
  return (
    prompts.find(({ orderReference }) => orderReference !== null) ??
    prompts.find(({ status }) => status === "paid") ??
    prompts.find(({ chargedAmount }) => chargedAmount !== null)
  );
}

/** The prompt that stands for its purchase: the one that was charged, or else the latest. */
export function leadingPromptOf(prompts: readonly Prompt[]): Prompt {
  const leading = chargedPromptOf(prompts) ?? prompts.at(-1);
  assert(leading, "a purchase has a prompt");
  return leading;
}

/** Null once money has arrived. */
export function showPrompt(prompts: readonly Prompt[], now: number): ShownPrompt | null {
  if (chargedPromptOf(prompts)) return null;
  const latest = leadingPromptOf(prompts);
  const state = stateOf(latest, now);
  const { promptNumber, promptStep, payerPhone, payerNetwork } = latest;
  // An instruction to approve would mislead once the prompt has ended.
  const isTextCurrent =
    state === "failed" ? promptStep === "failed" || promptStep === "unsent" : isLive(latest, now);
  return {
    number: promptNumber,
    state,
    isConfirmed: promptStep !== "sending" || latest.progress === "under_way",
    text: (isTextCurrent && latest.promptText) || "",
    payerPhone,
    payerNetwork,
    expiresAt: latest.promptExpiresAt,
    canRetry: promptNumber < maxPromptsForPurchase && isFresh(prompts, now),
  };
}

/** A restore erases what open payments were to buy, and a prompt for one of those could buy nothing. */
export function isFresh([first]: readonly Prompt[], now: number): boolean {
  if (!first || (first.purpose === "order" && !first.line)) return false;
  return now < first.createdAt + retryWindowMs;
}

/** Whether the payer can still be expected to answer it. One that is not live may yet turn out to be paid. */
export function isLive(prompt: Prompt, now: number): boolean {
  return !hasFailed(prompt) && now < prompt.promptExpiresAt;
}

function stateOf(prompt: Prompt, now: number): PromptState {
  if (hasFailed(prompt)) return "failed";
  if (isLive(prompt, now)) return prompt.promptStep === "needs_code" ? "needs_code" : "waiting";
  return prompt.isUnanswered ? "unknown" : "expired";
}

function hasFailed({ promptStep, progress }: Prompt): boolean {
  return promptStep === "failed" || promptStep === "unsent" || progress === "failed";
}
