import { z } from "zod";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { closeProblem, type Problem, refundProblem, replyToProblem } from "#domain/selling/problems";
import type { Result } from "#values/result";

export const answerSchema = z.object({
  answer: z.enum(["reply", "close", "refund"]),
  message: z.string().default(""),
  reason: z.string().default(""),
  force: z.literal("on").optional(),
});

type Answer = z.output<typeof answerSchema>;

export const ANSWERED: Record<Answer["answer"], string> = {
  reply: "Reply sent.",
  close: "Problem closed.",
  refund: "Order refunded and problem closed.",
};

export function answerProblem(
  shop: Shop,
  admin: User,
  name: string,
  { answer, message, reason, force }: Answer,
): Promise<Result<Problem>> {
  if (answer === "refund") return refundProblem(shop, admin, name, { reason, force: force === "on" });
  return (answer === "reply" ? replyToProblem : closeProblem)(shop, admin, name, message);
}
