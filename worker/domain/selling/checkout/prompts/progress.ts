import { cleanLine } from "#values/text";
import type { VerifyAnswer } from "../gateway";
import type { Payment } from "../payment";

export type Progress = Pick<Payment, "progress" | "isUnanswered"> &
  Partial<Pick<Payment, "promptStep" | "promptText">>;

/** Longer than a call to the gateway may take. Until then, a prompt that it does not know may be on its way. */
export const maxSendingMs = 20_000;

/** What to store of a check that found no charge. Undefined when the answer settles nothing. */
export function progressOf(payment: Payment, answer: VerifyAnswer, now: number): Progress | undefined {
  if ("amount" in answer) return undefined;
  const { promptStep, createdAt } = payment;
  if (answer.outcome === "failed" && promptStep !== null && promptStep !== "failed")
    return {
      progress: "failed",
      isUnanswered: false,
      promptStep: "failed",
      promptText: shownText(answer.message),
    };
  if (!("reply" in answer)) {
    const known = { progress: answer.outcome, isUnanswered: false };
    return promptStep === "unsent" ? { ...known, promptStep: "sent", promptText: "" } : known;
  }
  // The gateway should know every link, and every prompt that it confirmed.
  const mayBeUnknown = promptStep === "sending" || promptStep === "unsent" || promptStep === "failed";
  if (answer.outcome === "unknown" || !mayBeUnknown) return undefined;
  const unpaid = { progress: "unpaid", isUnanswered: false } as const;
  return promptStep === "sending" && now >= createdAt + maxSendingMs
    ? { ...unpaid, promptStep: "unsent" }
    : unpaid;
}

/** The gateway's words for the payer, as one line of bounded length. */
export function shownText(text: string): string {
  return cleanLine(text).slice(0, 300);
}
