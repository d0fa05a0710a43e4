import { z } from "@hono/zod-openapi";
import type { ShownPrompt } from "#domain/selling/checkout";
import { dataNetworks } from "#values/networks";
import { promptStates, promptTexts } from "#values/prompts";
import { optional } from "../input";

export const promptJson = z
  .object({
    number: z.number().describe("Its place among the purchase's prompts, from 1."),
    state: z.enum(promptStates).describe("`unknown` means that Paystack could not be asked."),
    message: z.string().describe("What to tell the payer."),
    payerPhone: z.string(),
    payerNetwork: z.enum(dataNetworks),
    canRetry: z.boolean(),
  })
  .openapi("Prompt");

export function toPromptJson(prompt: ShownPrompt): z.input<typeof promptJson> {
  const { number, state, text, payerPhone, payerNetwork, canRetry } = prompt;
  return { number, state, message: text || promptTexts[state], payerPhone, payerNetwork, canRetry };
}

export const payerFields = {
  payerPhone: optional(z.string()).describe("The mobile-money number to prompt."),
  payerNetwork: optional(z.string()).describe("For a ported number. By default, the network of its prefix."),
};

export const retryBody = z.object({
  ...payerFields,
  after: optional(z.number().int()).describe(
    "The `number` of the last prompt that you saw. If there is a later one, nothing is sent.",
  ),
});

export const codeBody = z.object({ code: z.string().describe("The one-time code or voucher. Never a PIN.") });
