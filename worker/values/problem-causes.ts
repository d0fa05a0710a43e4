export const problemCauses = ["not_received", "wrong_number", "wrong_size", "payment", "other"] as const;
export type ProblemCause = (typeof problemCauses)[number];

export const causeLabels: Record<ProblemCause, string> = {
  not_received: "The bundle has not arrived",
  wrong_number: "I gave the wrong number",
  wrong_size: "Less arrived than I bought",
  payment: "I was charged wrongly",
  other: "Something else",
};

export const wrongNumberAdvice =
  "A delivered bundle cannot be taken back. If it has not been sent yet, the shop may be able to stop it.";

/** A buyer's message under its cause. Either may be missing. */
export function withCause(cause: ProblemCause | null, text: string): string {
  return [cause && causeLabels[cause], text].filter(Boolean).join(": ");
}
