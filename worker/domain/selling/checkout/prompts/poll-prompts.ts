import type { Shop } from "#domain/kernel";
import { refreshWithinLimit } from "../follow-payment";
import type { Payment } from "../payment";
import { chargedPromptOf, type Prompt } from "./prompt";

/**
 * Asks the gateway about an unpaid purchase's prompts, as far as their allowances go. It returns whether
 * anything changed, so that the caller reads again only then.
 */
export async function pollPrompts(shop: Shop, prompts: readonly Prompt[]): Promise<boolean> {
  // A second approval is left to the webhook and the sweep.
  if (chargedPromptOf(prompts)?.status === "paid") return false;
  const changes = await Promise.all(
    prompts.map(async (prompt) => summaryOf(await refreshWithinLimit(shop, prompt)) !== summaryOf(prompt)),
  );
  return changes.includes(true);
}

function summaryOf({ status, progress, promptStep, isUnanswered }: Payment): string {
  return [status, progress, promptStep, isUnanswered].join();
}
