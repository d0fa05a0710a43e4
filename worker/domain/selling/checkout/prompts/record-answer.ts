import { and, eq } from "drizzle-orm";
import { commit, logError, type Shop, withRetries } from "#domain/kernel";
import { only } from "#values/assert";
import { minuteMs } from "#values/dates";
import { refreshPayment } from "../follow-payment";
import type { PromptAnswer } from "../gateway";
import { type Payment, paymentNamed } from "../payment";
import { payments } from "../tables";
import { shownText } from "./progress";
import { promptLifeMs } from "./prompt";

/** Time for an SMS to arrive on a slow network, or to make a voucher by USSD. */
const codeLifeMs = 10 * minuteMs;

interface Guard {
  /** Changes nothing if the prompt has left this step, so that a slow answer cannot undo a newer one. */
  onlyAt?: NonNullable<Payment["promptStep"]>;
}

/** Stores what the gateway said to a prompt or to its code. Only `verifyPayment` gives value for it. */
export async function recordAnswer(
  shop: Shop,
  reference: string,
  answer: PromptAnswer,
  guard: Guard = {},
): Promise<void> {
  if ("reply" in answer) logError("A prompt was not confirmed", answer.reply, { outcome: answer.outcome });
  const fields = fieldsOf(answer, shop.now());
  if (!fields) return;
  const payment = await changePrompt(shop, reference, fields, guard);
  if (answer.outcome === "paid") await refreshPayment(shop, payment);
}

export async function changePrompt(
  shop: Shop,
  reference: string,
  fields: Partial<Payment>,
  { onlyAt }: Guard = {},
): Promise<Payment> {
  const { db } = shop;
  const isOpen = and(
    eq(payments.reference, reference),
    eq(payments.status, "open"),
    onlyAt && eq(payments.promptStep, onlyAt),
  );
  const { after } = await withRetries(shop, () =>
    commit(db, [db.update(payments).set(fields).where(isOpen)], { after: paymentNamed(db, reference) }),
  );
  return only(after, "the prompt");
}

function fieldsOf(answer: PromptAnswer, now: number): Partial<Payment> | undefined {
  const sent = { promptStep: "sent", promptText: "", promptExpiresAt: now + promptLifeMs } as const;
  switch (answer.outcome) {
    case "prompted":
      return { ...sent, promptText: shownText(answer.displayText) };
    case "pending":
    case "paid":
      return sent;
    case "needs_code":
      return {
        promptStep: "needs_code",
        promptText: shownText(answer.displayText),
        promptExpiresAt: now + codeLifeMs,
      };
    case "failed":
      return { promptStep: "failed", promptText: shownText(answer.message) };
    case "refused":
      return {
        promptStep: "unsent",
        promptText: "Paystack did not send the prompt, and nothing was charged.",
      };
    case "unknown":
      return undefined;
  }
}
