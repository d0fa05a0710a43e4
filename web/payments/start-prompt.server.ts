import { redirect } from "@remix-run/cloudflare";
import type { OwnPrompt } from "#domain/selling/checkout";
import { parsePhone } from "#values/phone";
import { mapOk, type Result } from "#values/result";
import type { Post } from "../http/route.server";

/** The `step` that each of `PromptButtons` sends. */
export const promptSteps = ["prompt", "prompt-other"] as const;

export type PromptInput = { step?: string | undefined; payerPhone?: string | undefined };
type Payer = { payerPhone: string | undefined; address: string | undefined };

/** Prompts the number that the pressed button names, and sends the payer to the page that follows the prompt. */
export async function startPrompt(
  { input, context }: Post<PromptInput>,
  send: (payer: Payer) => Promise<Result<OwnPrompt>>,
): Promise<Result<Response>> {
  // Left empty, the other number would be taken to mean the account's own.
  const other = input.step === "prompt-other" ? parsePhone(input.payerPhone ?? "", "payerPhone") : undefined;
  if (other && !other.ok) return other;
  const prompted = await send({ payerPhone: other?.value, address: context.address });
  return mapOk(prompted, ({ payment }) => redirect(`/home/payments/${payment.reference}`, 303));
}
