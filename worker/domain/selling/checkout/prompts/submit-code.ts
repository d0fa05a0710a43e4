import { and, eq, lt, sql } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine, plural } from "#values/text";
import { paymentPort } from "../gateway";
import { noGateway } from "../payment";
import { payments } from "../tables";
import { chargedPromptOf, isLive, leadingPromptOf, type Prompt } from "./prompt";
import { changePrompt, recordAnswer } from "./record-answer";

/** Enough for slips of the thumb, and far too few to guess a stranger's code. */
export const maxCodeTries = 4;

/** Passes a one-time code to the gateway for a purchase's latest prompt. The code is never stored or logged. */
export async function submitPromptCode(
  shop: Shop,
  prompts: readonly Prompt[],
  typed: string,
): Promise<Result<null>> {
  const gateway = paymentPort.of(shop);
  if (!gateway) return noGateway;
  if (chargedPromptOf(prompts)) return ok(null);
  const prompt = leadingPromptOf(prompts);
  const { reference } = prompt;
  if (!isLive(prompt, shop.now()))
    return refuse("wrong_status", "This prompt has ended, so its code no longer works. Ask for a new one.");
  const code = cleanLine(typed)
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "");
  if (!/^\d{4,10}$/.test(code)) return invalid("code", "Enter the code's digits, such as 123456.");

  const tries = await takeTry(shop, reference);
  // No code is awaited, as on the second of two taps.
  if (tries === undefined) return ok(null);
  const answer = await gateway.submitCode(reference, code);
  if (answer.outcome !== "wrong_code" && answer.outcome !== "unknown") {
    await recordAnswer(shop, reference, answer);
    return ok(null);
  }
  const triesLeft = maxCodeTries - tries;
  if (answer.outcome === "unknown") {
    if (triesLeft > 0) await changePrompt(shop, reference, { promptStep: "needs_code" });
    return refuse(
      "card_unavailable",
      "Paystack did not answer. If a prompt comes, approve it. If not, try again.",
    );
  }
  if (triesLeft > 0) {
    await changePrompt(shop, reference, { promptStep: "needs_code" });
    return invalid("code", `That code is not right. You can try ${plural(triesLeft, "more time")}.`);
  }
  const promptText = "Too many wrong codes. Ask for a new prompt, which you can do now.";
  await changePrompt(shop, reference, { promptStep: "failed", promptText });
  return refuse("too_many_attempts", promptText, "code");
}

/** Counts a try and leaves the code's step in one statement, so that only one code is checked at a time. */
async function takeTry({ db }: Shop, reference: string): Promise<number | undefined> {
  const { codeTries, promptStep } = payments;
  const { taken } = await read(db, {
    taken: db
      .update(payments)
      .set({ promptStep: "sent", codeTries: sql`${codeTries} + 1` })
      .where(
        and(eq(payments.reference, reference), eq(promptStep, "needs_code"), lt(codeTries, maxCodeTries)),
      )
      .returning({ codeTries }),
  });
  return taken[0]?.codeTries ?? undefined;
}
